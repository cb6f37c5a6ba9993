package main

import (
	"errors"
	"io"
)

func inspectVillage(settings, io.Writer) error { return errors.New("this build has no inspector") }
