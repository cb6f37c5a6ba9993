package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"

	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/inspect"
)

// inspectVillage keeps the village running, with the inspector, until Ctrl+C.
func inspectVillage(s settings, out io.Writer) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	return serveVillage(ctx, s, out)
}

func serveVillage(ctx context.Context, s settings, out io.Writer) error {
	v, err := newVillage(s.villagers, s.seed, true)
	if err != nil {
		return err
	}
	inspector, err := inspect.Serve(v.world, inspect.WithOutput(out))
	if err != nil {
		return err
	}
	defer inspector.Close()
	fmt.Fprintln(out, "The village is running. Press Ctrl+C to stop it.")

	loop := entity.Loop{World: v.world, Step: frameTime}
	if err := loop.Run(ctx); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}
