package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/lib/math"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// syntaxFault words a parser's error, with advice on what editors and habits
// from Python bring in.
func syntaxFault(src source, err error) *Error {
	fault, ok := errors.AsType[syntax.Error](err)
	if !ok {
		return &Error{File: src.file, Err: err}
	}
	var line string
	if lines := strings.Split(src.text, "\n"); fault.Pos.Line >= 1 && int(fault.Pos.Line) <= len(lines) {
		line = strings.TrimSpace(lines[fault.Pos.Line-1])
	}
	first, _, _ := strings.Cut(strings.ReplaceAll(line, ":", " "), " ")
	switch {
	case strings.ContainsAny(fault.Msg, "“”‘’„"):
		fault.Msg += `; replace the curly quotes with straight ones (")`
	case strings.Contains(fault.Msg, `'\u`):
		fault.Msg += "; it is invisible, or only looks like a space: delete it and type a space"
	case slices.Contains([]string{"import", "from", "class", "try", "raise", "global", "with", "del", "assert"}, first):
		fault.Msg += fmt.Sprintf("; Starlark has no %q statement", first)
	case strings.HasPrefix(fault.Msg, "got '**'"):
		fault.Msg += "; Starlark has no **: use math.pow"
	case strings.HasPrefix(fault.Msg, "got string") && (strings.Contains(line, `f"`) || strings.Contains(line, "f'")):
		fault.Msg += `; Starlark has no f-strings: use "%s" % x`
	case strings.Contains(line, " is "):
		fault.Msg += `; Starlark has no "is": use == or !=`
	}
	return errorAt(fault.Pos, errors.New(fault.Msg))
}

func (b *build) adviceOnUndefined(name string) string {
	if t := b.rt.core.Messages.Named(name); t != nil && t.Lifecycle {
		return "; it is a lifecycle message, which only the world sends"
	}
	if b.rt.core.KindNamed(name) != nil {
		return fmt.Sprintf("; a component is reached as self.%s, and its type is named in quotes", name)
	}
	if math.Module.Members.Has(name) && len(name) > 1 {
		return "; did you mean math." + name + "?"
	}
	if name == "random" {
		return "; use noise(self, world.frame), which saves and replays can repeat"
	}
	advice := suggest(name, slices.Concat(b.predeclared.Keys(), starlark.Universe.Keys()))
	if advice == "" && name != strings.ToLower(name) && name != strings.ToUpper(name) {
		return unknownMessageAdvice
	}
	return advice
}

const unknownMessageAdvice = `; define a message with message("Name"), or register a Go one with entity.RegisterMessage`
