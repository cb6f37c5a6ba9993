package entity

// Stats is a count of what a world holds and has done.
type Stats struct {
	// Entities is the number of living entities.
	Entities int
	// Components has an entry for each component type, by name.
	Components map[string]ComponentStats
	// Messages counts what was ever posted, sent, broadcast or emitted, by
	// type name. A broadcast counts once.
	Messages map[string]uint64
	// Deliveries counts the calls of handlers, lifecycle messages aside.
	Deliveries uint64
	// DeadLetters counts the messages that reached nobody, by reason.
	DeadLetters map[Reason]uint64
	// Queued and Timers are the messages that are waiting.
	Queued, Timers int
}

// ComponentStats counts the instances of one component type.
type ComponentStats struct {
	Attached, Detached int
}

// Stats returns the current counts. Its cost grows with the number of types,
// not of entities.
func (w *World) Stats() Stats {
	s := Stats{
		Entities:    w.living,
		Components:  map[string]ComponentStats{},
		Messages:    map[string]uint64{},
		Deliveries:  w.deliveries,
		DeadLetters: map[Reason]uint64{},
		Queued:      w.queue.Len(),
		Timers:      w.timers.Len(),
	}
	for _, k := range w.core.Kinds {
		s.Components[k.Name] = ComponentStats{k.Table.Attached(), k.Table.Detached()}
	}
	for _, t := range w.core.Messages.All {
		if t.Count > 0 {
			s.Messages[t.Name] = t.Count
		}
	}
	for reason, count := range w.deadLetters {
		if count > 0 {
			s.DeadLetters[Reason(reason)] = count
		}
	}
	return s
}
