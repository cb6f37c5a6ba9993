package entity

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/herald-ec/herald/internal/brief"
)

// Mermaid returns the log as a Mermaid sequence diagram, with a lifeline for
// each component of each entity. A solid arrow is an immediate call, a dashed
// one went through the queue, and a cross is a message that was not taken. A
// broadcast has one arrow for each component type.
func (l Log) Mermaid() string {
	d := diagram{lifelines: map[Actor]string{}}
	var frame uint64
	for i, r := range l {
		from := d.lifeline(r.Poster)
		if at := max(r.Frame, r.Arrived); i == 0 || at != frame {
			frame = at
			d.note(from, "frame "+strconv.FormatUint(frame, 10))
		}
		d.draw(from, &r)
	}
	return "sequenceDiagram\n" + d.head.String() + d.body.String()
}

type diagram struct {
	head, body strings.Builder
	lifelines  map[Actor]string
}

func (d *diagram) lifeline(a Actor) string {
	key := Actor{Code: a.Code, Entity: a.Entity} // an entity may be renamed
	if d.lifelines[key] == "" {
		d.lifelines[key] = "p" + strconv.Itoa(len(d.lifelines)+1)
		fmt.Fprintf(&d.head, "    participant %s as %s\n", d.lifelines[key], mermaidText(a.String()))
	}
	return d.lifelines[key]
}

func (d *diagram) arrow(from, kind, to, text string) {
	fmt.Fprintf(&d.body, "    %s%s%s: %s\n", from, kind, to, mermaidText(text))
}

func (d *diagram) note(over, text string) {
	fmt.Fprintf(&d.body, "    Note over %s: %s\n", over, mermaidText(text))
}

func (d *diagram) draw(from string, r *Record) {
	text, line := describeMessage(r.Type, r.Message), "--"
	switch r.Route {
	case RouteSend, RouteBroadcastNow, RouteLifecycle:
		line = "-"
	case RouteTimer:
		text += fmt.Sprintf(" (timer set in frame %d)", r.Frame)
	}
	var drawn []Actor
	for _, receipt := range r.Receipts {
		if r.To == 0 && receipt.Action == ActionGot && len(r.Receipts) > 1 && receipt.Actor.Entity != 0 {
			if receipt.Actor = (Actor{Code: "every " + receipt.Actor.Code}); slices.Contains(drawn, receipt.Actor) {
				continue
			}
			drawn = append(drawn, receipt.Actor)
		}
		to, tip := d.lifeline(receipt.Actor), ">>"
		if receipt.Action == ActionMissed {
			tip = "x"
		}
		if d.arrow(from, line+tip, to, text); receipt.Action != ActionGot {
			d.note(to, receipt.deed())
		}
	}
	switch end := r.ending(); {
	case len(r.Receipts) == 0:
		d.drawUntaken(from, line, text, r)
	case r.Dead != 0 || r.MoreReceipts > 0 && r.To != 0:
		d.note(from, end)
	}
}

// drawUntaken draws a message that no component met.
func (d *diagram) drawUntaken(from, line, text string, r *Record) {
	target, tip := "nobody", ">>"
	if r.To != 0 {
		target = labelOf(r.To, r.ToName)
	}
	if r.Dead != 0 || r.Cancelled {
		tip = "x"
	}
	to := d.lifeline(Actor{Code: target})
	if d.arrow(from, line+tip, to, text); r.ending() != "" {
		d.note(to, r.ending())
	}
}

// mermaidText spells as a character code whatever Mermaid, or the Markdown and
// HTML around it, could take for syntax.
func mermaidText(text string) string {
	var safe strings.Builder
	for _, r := range brief.Line(text) {
		if strings.ContainsRune("#;<>&%$`\\", r) {
			fmt.Fprintf(&safe, "#%d;", r)
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

// chromeEvent is a complete event of the Trace Event Format, in microseconds.
type chromeEvent struct {
	Name     string  `json:"name"`
	Category string  `json:"cat"`
	Phase    string  `json:"ph"`
	Start    float64 `json:"ts"`
	Duration float64 `json:"dur"`
	Process  int     `json:"pid"`
	Thread   int     `json:"tid"`
}

// WriteChrome writes the timings in Chrome's Trace Event Format, which Perfetto
// and chrome://tracing open. Each frame is a span from its first update to the
// end of its last, around one span for each component type and system.
func (p Profile) WriteChrome(out io.Writer) error {
	events := []chromeEvent{}
	span := func(name, category string, start time.Time, d time.Duration) {
		micros := func(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }
		events = append(events, chromeEvent{name, category, "X", micros(start.Sub(p[0].Start)), micros(d), 1, 1})
	}
	for rest := p; len(rest) > 0; {
		n := slices.IndexFunc(rest, func(each Timing) bool { return each.Frame != rest[0].Frame })
		frame := rest[:cmp.Or(max(n, 0), len(rest))]
		first, last := frame[0], frame[len(frame)-1]
		span("frame "+strconv.FormatUint(first.Frame, 10), "frame", first.Start, last.Start.Sub(first.Start)+last.Duration)
		for _, each := range frame {
			category := "component"
			if each.System {
				category = "system"
			}
			span(each.Name, category, each.Start, each.Duration)
		}
		rest = rest[len(frame):]
	}
	if err := json.NewEncoder(out).Encode(map[string]any{"traceEvents": events}); err != nil {
		return fmt.Errorf("entity: writing a Chrome trace: %w", err)
	}
	return nil
}
