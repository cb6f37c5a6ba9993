package walk

import (
	"reflect"
	"slices"
	"time"
)

// Template is [Unshare] worked out ahead, for the many copies of one value.
type Template []step

// step is a field that holds something to copy.
type step struct {
	index   []int
	source  reflect.Value
	flat    bool               // what it holds needs no further copying
	entries [][2]reflect.Value // of a flat map
}

// NewTemplate returns the template of v, which must not change afterwards.
func NewTemplate(v reflect.Value) Template {
	var trial copier
	if trial.copyOf(v); trial.met {
		return Template{{}} // fields that share something must be copied together
	}
	return Template(nil).add(v, nil)
}

func (steps Template) add(v reflect.Value, index []int) Template {
	s, t := step{index: index, source: v}, v.Type()
	switch {
	case Flat(t) || t == idType || t == timerType || t == entityType:
		return steps
	case t.Kind() == reflect.Struct:
		for _, f := range StructOf(t).Fields {
			steps = steps.add(v.FieldByIndex(f.Index), slices.Concat(index, f.Index))
		}
		return steps
	case v.IsZero():
		return steps
	case t.Kind() == reflect.Slice:
		s.flat = Flat(t.Elem()) && v.Len() > 0
	case t.Kind() == reflect.Pointer:
		s.flat = Flat(t.Elem()) && !isOpaque(t.Elem())
	case t.Kind() == reflect.Map && Flat(t.Key()) && Flat(t.Elem()):
		s.flat = true
		for key, value := range v.Seq2() {
			s.entries = append(s.entries, [2]reflect.Value{key, value})
		}
	}
	return append(steps, s)
}

// Unshare makes a deep copy of dup, a settable shallow copy of the template's value.
func (steps Template) Unshare(dup reflect.Value) {
	for i := range steps {
		s, v := &steps[i], dup
		for _, field := range s.index {
			v = v.Field(field)
		}
		switch {
		case !s.flat:
			Unshare(v)
		case v.Kind() == reflect.Slice:
			v.SetZero()
			v.Grow(s.source.Len())
			v.SetLen(s.source.Len())
			reflect.Copy(v, s.source)
		case v.Kind() == reflect.Pointer:
			v.Set(reflect.New(v.Type().Elem()))
			v.Elem().Set(s.source.Elem())
		default:
			v.Set(reflect.MakeMapWithSize(v.Type(), len(s.entries)))
			for _, entry := range s.entries {
				v.SetMapIndex(entry[0], entry[1])
			}
		}
	}
}

// Shares reports whether a copy of v would still share memory with v after
// [Unshare]: through a channel, or through a field that Unshare leaves alone.
func Shares(v reflect.Value) bool { return new(prober).shares(v, true) }

type prober struct{ seen map[visited]bool }

func (p *prober) shares(v reflect.Value, visible bool) bool {
	switch t := v.Type(); t.Kind() {
	case reflect.Struct:
		return t != entityType && t != reflect.TypeFor[time.Time]() && p.fieldShares(v, nil, visible)
	case reflect.Array:
		return p.elementShares(v, visible)
	case reflect.Interface:
		return !v.IsNil() && p.shares(v.Elem(), visible)
	case reflect.Chan, reflect.UnsafePointer:
		return !v.IsNil()
	case reflect.Pointer, reflect.Slice, reflect.Map:
		return !v.IsNil() && (!visible || p.targetShares(v))
	default:
		return false
	}
}

func (p *prober) fieldShares(v reflect.Value, index []int, visible bool) bool {
	known := StructOf(v.Type()).Fields
	for sf, field := range v.FieldByIndex(index).Fields() {
		path := slices.Concat(index, sf.Index)
		listed := slices.ContainsFunc(known, func(f Field) bool { return slices.Equal(f.Index, path) })
		if !listed && sf.Anonymous && sf.Type.Kind() == reflect.Struct {
			if p.fieldShares(v, path, visible) {
				return true
			}
		} else if p.shares(field, visible && listed) {
			return true
		}
	}
	return false
}

func (p *prober) elementShares(v reflect.Value, visible bool) bool {
	if k := v.Type().Elem().Kind(); k <= reflect.Complex128 || k == reflect.String {
		return false
	}
	for i := range v.Len() {
		if p.shares(v.Index(i), visible) {
			return true
		}
	}
	return false
}

func (p *prober) targetShares(v reflect.Value) bool {
	key := visitOf(v)
	if p.seen[key] {
		return false
	}
	if p.seen == nil {
		p.seen = map[visited]bool{}
	}
	p.seen[key] = true
	switch v.Kind() {
	case reflect.Pointer:
		return isOpaque(v.Type().Elem()) || p.shares(v.Elem(), true)
	case reflect.Slice:
		return p.elementShares(v, true)
	}
	for key, value := range v.Seq2() {
		if p.shares(key, true) || p.shares(value, true) {
			return true
		}
	}
	return false
}
