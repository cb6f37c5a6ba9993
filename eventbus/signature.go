package eventbus

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/message"
)

// signature is what a topic carries, and how that becomes a message.
type signature struct {
	params         []reflect.Type
	mapper, target reflect.Value // each may be the zero Value
}

func newSignature(m reflect.Type, o options) (s signature, err error) {
	s.params = []reflect.Type{m}
	if o.mapper != nil {
		if s.mapper, err = function("Map", *o.mapper); err != nil {
			return s, err
		}
		t := s.mapper.Type()
		s.params = slices.Collect(t.Ins())
		fails := t.NumOut() == 2 && t.Out(1) == reflect.TypeFor[error]()
		if t.NumOut() != 1 && !fails || t.Out(0) != m {
			return s, fmt.Errorf("the Map function is a %v; make it return %v or (%[2]v, error)", t, m)
		}
	}
	if o.target != nil {
		if s.target, err = function("To", *o.target); err != nil {
			return s, err
		}
		t, id := s.target.Type(), []reflect.Type{reflect.TypeFor[entity.ID]()}
		takes := t.NumIn() == 0 || slices.Equal(slices.Collect(t.Ins()), s.params)
		if !takes || !slices.Equal(slices.Collect(t.Outs()), id) {
			return s, fmt.Errorf("the To function is a %v; pass a %v", t, reflect.FuncOf(s.params, id, false))
		}
	}
	return s, nil
}

func function(option string, f any) (reflect.Value, error) {
	v := reflect.ValueOf(f)
	switch {
	case v.Kind() != reflect.Func || v.IsNil():
		return v, fmt.Errorf("%s was given %#v; pass a function", option, f)
	case v.Type().IsVariadic():
		return v, fmt.Errorf("the %s function is variadic; list each argument of the topic", option)
	}
	return v, nil
}

func canBeNil(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Map, reflect.Slice, reflect.Func, reflect.Chan:
		return true
	default:
		return false
	}
}

// lastNilable returns the index of the last parameter that can be nil, or 0.
func (s *signature) lastNilable() int {
	for i, t := range slices.Backward(s.params) {
		if canBeNil(t) {
			return i
		}
	}
	return 0
}

// arguments checks a payload against the parameters.
func (s *signature) arguments(payload []any) ([]reflect.Value, error) {
	if len(payload) != len(s.params) {
		return nil, s.mismatch(payload)
	}
	args := make([]reflect.Value, len(payload))
	for i, want := range s.params {
		switch got := reflect.ValueOf(payload[i]); {
		case !got.IsValid() && canBeNil(want):
			args[i] = reflect.Zero(want)
		case got.IsValid() && got.Type().AssignableTo(want):
			args[i] = got.Convert(want)
		default:
			return nil, s.mismatch(payload)
		}
	}
	return args, nil
}

func (s *signature) mismatch(payload []any) error {
	var got, want []string
	for _, arg := range payload {
		got = append(got, fmt.Sprintf("%T", arg))
	}
	for _, t := range s.params {
		want = append(want, t.String())
	}
	return fmt.Errorf("got (%s), want (%s)", strings.Join(got, ", "), strings.Join(want, ", "))
}

func (s *signature) message(args []reflect.Value) (message.Message, error) {
	results := args
	if s.mapper.IsValid() {
		if results = s.mapper.Call(args); len(results) == 2 && !results[1].IsNil() {
			return nil, results[1].Interface().(error)
		}
	}
	m := results[0].Interface()
	if v := reflect.ValueOf(m); m == nil || v.Kind() == reflect.Pointer && v.IsNil() {
		return nil, errors.New("the message is nil")
	}
	return m, nil
}

func (s *signature) choose(args []reflect.Value) entity.ID {
	return entity.ID(s.target.Call(args[:s.target.Type().NumIn()])[0].Uint())
}
