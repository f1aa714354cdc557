package phrase

import (
	"encoding/json"
	"fmt"
)

// stored is a Phrase in JSON. Each argument is another, or else only a Number or a Text.
type stored struct {
	Format string   `json:"format,omitempty"`
	Args   []stored `json:"args,omitempty"`
	Number *int     `json:"number,omitempty"`
	Text   string   `json:"text,omitempty"`
}

// MarshalJSON keeps phrases and ints as they are, and any other argument as text.
func (p Phrase) MarshalJSON() ([]byte, error) { return json.Marshal(store(p)) }

func store(value any) stored {
	if n, ok := value.(int); ok {
		return stored{Number: &n}
	}
	p, ok := asPhrase(value)
	if !ok {
		return stored{Text: fmt.Sprint(value)}
	}
	s := stored{Format: p.format}
	for _, arg := range p.args {
		s.Args = append(s.Args, store(arg))
	}
	return s
}

// UnmarshalJSON reverses MarshalJSON.
func (p *Phrase) UnmarshalJSON(data []byte) error {
	var s stored
	err := json.Unmarshal(data, &s)
	*p = s.phrase()
	return err
}

func (s stored) phrase() Phrase {
	p := Phrase{format: s.Format}
	for _, arg := range s.Args {
		switch {
		case arg.Format != "":
			p.args = append(p.args, arg.phrase())
		case arg.Number != nil:
			p.args = append(p.args, *arg.Number)
		default:
			p.args = append(p.args, arg.Text)
		}
	}
	return p
}
