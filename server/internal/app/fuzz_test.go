package app_test

import (
	"crypto/rand"
	"slices"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/servertest"
)

// A conversation holds a socket to the protocol.
type conversation struct {
	*servertest.Socket
	t    *testing.T
	refs []string
	// seqs has the last of each ref whose run has not ended.
	seqs map[string]int
	ids  []string
}

func (c *conversation) begin(message object) {
	ref := rand.Text()
	message["ref"], c.refs, c.seqs[ref] = ref, append(c.refs, ref), 0
	c.Send(message)
}

func (c *conversation) hear() api.ServerMessage {
	m, err := c.Receive()
	check(c.t, err)
	last, open := c.seqs[m.Ref]
	switch {
	case m.Error != nil && m.Error.Code == "internal", m.Result != nil && m.Result.Status == verdict.SystemError:
		c.t.Fatalf("the server failed: %+v %+v", m.Error, m.Result)
	case !slices.Contains(c.refs, m.Ref):
	case m.Error != nil && slices.Contains([]string{"no_run", "not_a_run", "stdin_closed"}, m.Error.Code): // it answers input
	case !open, last > 0 && m.Seq != last+1:
		c.t.Fatalf("%+v came after message %d, open = %t", m, last, open)
	case m.Type == api.ServerVerdict || m.Type == api.ServerError:
		delete(c.seqs, m.Ref)
	default:
		c.seqs[m.Ref], c.ids = m.Seq, append(c.ids, m.ID)
	}
	return m
}

// catchUp returns once the server has handled all that was sent.
func (c *conversation) catchUp() {
	mark := rand.Text()
	c.Send(object{"type": "mark", "ref": mark})
	for heard := ""; heard != mark; {
		heard = c.hear().Ref
	}
}

// Whatever a client sends, each run and watch ends in one verdict or one error, and nothing is left running.
// Each two bytes of the script are a kind of message and what it is about.
func FuzzEveryRunOfASocketEndsOnce(f *testing.F) {
	s := servertest.Start(f, "--problems", f.TempDir(), "--runs-per-minute=100000000", "--log-level=error")
	root := s.Root()
	root.Publish("sum", 2)
	key, submission := call[api.Key](root, "POST keys", api.NewKey{Name: "queue"}).Token, s.Submit("sum", sum).RunID
	guest := s.Guest().Token

	f.Add([]byte{0, 1, 1, 0, 8, 0, 5, 1, 3, 0, 2, 0}, "Ada\n")
	f.Add([]byte{4, 0, 5, 0, 1, 0, 6, 0, 0, 2, 0, 3, 7, 0}, `{"type": "run", "language": "js", "code": "1", "tests": [{}]}`)
	f.Add([]byte{0, 1, 0, 1, 4, 1, 7, 0, 6, 1, 0, 4}, `{"type": "watch", "after": -1`)
	f.Fuzz(func(t *testing.T, script []byte, text string) {
		visitor := client{T: t, URL: s.URL}
		c := &conversation{Socket: visitor.Dial(), t: t, seqs: map[string]int{}, ids: []string{submission}}
		for step := range slices.Chunk(script[:min(len(script)&^1, 40)], 2) {
			pick := func(from ...string) string { return from[int(step[1])%len(from)] }
			ref := pick(append(slices.Clone(c.refs), "")...)
			switch step[0] % 9 {
			case 0:
				c.begin(object{"type": "run", "language": "python", "code": pick("print(1)", "while True: print(input())", "", "while True: pass")})
			case 1:
				c.Send(object{"type": "stdin", "ref": ref, "data": text[:min(len(text), 1000)]})
			case 2:
				c.Send(object{"type": "eof", "ref": ref})
			case 3:
				c.Send(object{"type": "cancel", "ref": ref})
			case 4:
				c.begin(object{"type": "run", "language": "python", "code": sum, "problem": pick("sum", "none")})
			case 5:
				c.begin(object{"type": "watch", "id": pick(c.ids...), "after": int8(step[1])})
			case 6:
				c.Send(object{"type": "auth", "token": pick(guest, text)})
			case 7:
				check(t, c.WriteMessage(websocket.TextMessage, []byte(text)))
			default:
				c.catchUp()
			}
		}
		for _, ref := range c.refs {
			c.Send(object{"type": "cancel", "ref": ref})
		}
		for len(c.seqs) > 0 {
			c.hear()
		}
		c.catchUp()
		check(t, c.WriteMessage(websocket.CloseMessage, nil))
		eventually(t, "the runs to end", func() bool { return call[api.Load](visitor.Holding(key), "GET queue", nil).Active == 0 })
	})
}
