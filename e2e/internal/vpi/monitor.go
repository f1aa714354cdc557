package vpi

import (
	"encoding/json"
	"fmt"
	"net"
	"testing"
	"time"

	"puzzlekiosk/internal/kiosktest/rig"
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
	rig.Must(m.t, m.try(command, args, result))
}

func (m *monitor) try(command string, args arguments, result any) error {
	_ = m.conn.SetDeadline(time.Now().Add(rig.Patience)) // if it is closed, writing says so
	err := json.NewEncoder(m.conn).Encode(struct {
		Execute   string    `json:"execute"`
		Arguments arguments `json:"arguments,omitempty"`
	}{command, args})

	var reply struct {
		Return json.RawMessage
		Error  *struct{ Desc string }
	}
	for err == nil && reply.Return == nil { // the greeting and events come in between
		err = m.replies.Decode(&reply)
		if reply.Error != nil {
			return fmt.Errorf("QEMU refused %s: %s", command, reply.Error.Desc)
		}
	}
	if err != nil || result == nil {
		return err
	}
	return json.Unmarshal(reply.Return, result)
}
