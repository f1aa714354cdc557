package vpi

import (
	"encoding/json"
	"net"
	"testing"
	"time"

	"puzzlekiosk/e2e/rig"
)

// A monitor gives QEMU commands in its machine protocol, QMP.
type monitor struct {
	t       testing.TB
	conn    net.Conn
	replies *json.Decoder
}

type arguments map[string]any

func openMonitor(t testing.TB, conn net.Conn) *monitor {
	t.Helper()
	m := &monitor{t: t, conn: conn, replies: json.NewDecoder(conn)}
	m.call("qmp_capabilities", nil, nil)
	return m
}

// call runs a command, and decodes its answer into result unless that is nil.
func (m *monitor) call(command string, args arguments, result any) {
	m.t.Helper()
	rig.Must(m.t, m.conn.SetDeadline(time.Now().Add(rig.Patience)))
	rig.Must(m.t, json.NewEncoder(m.conn).Encode(struct {
		Execute   string    `json:"execute"`
		Arguments arguments `json:"arguments,omitempty"`
	}{command, args}))

	var reply struct {
		Return json.RawMessage
		Error  *struct{ Desc string }
	}
	for reply.Return == nil { // the greeting and events come in between
		rig.Must(m.t, m.replies.Decode(&reply))
		if reply.Error != nil {
			m.t.Fatalf("QEMU refused %s: %s", command, reply.Error.Desc)
		}
	}
	if result != nil {
		rig.Must(m.t, json.Unmarshal(reply.Return, result))
	}
}
