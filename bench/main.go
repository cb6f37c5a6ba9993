// Bench measures Herald beside its baselines, in turn in one run, and prints
// one table. The same cases are ordinary benchmarks: go test -bench . ./bench
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime"
	"slices"
)

type settings struct {
	entt, only, chart string
	rounds, shrink    int
}

func main() {
	s := settings{shrink: 1}
	flag.StringVar(&s.entt, "entt", "", "`folder` that holds entt/entt.hpp; without it EnTT is not run (needs g++)")
	flag.StringVar(&s.only, "only", "", "run only the suites whose name matches this `regexp`")
	flag.StringVar(&s.chart, "chart", "", "also write the ratios to this SVG `file`")
	flag.IntVar(&s.rounds, "rounds", 15, "timed rounds of each side; the median counts")
	flag.Parse()
	if err := run(s, os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(s settings, out, progress io.Writer) (err error) {
	only, err := regexp.Compile(s.only)
	if err != nil {
		return fmt.Errorf("-only: %w", err)
	}
	if s.rounds < 1 {
		return fmt.Errorf("-rounds is %d; use 1 or more", s.rounds)
	}
	var entt *peer
	if s.entt != "" {
		fmt.Fprintln(progress, "compiling the EnTT program")
		if entt, err = startPeer(s.entt); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, entt.close()) }()
	}
	chosen := slices.DeleteFunc(suites(entt, s.shrink), func(each suite) bool { return !only.MatchString(each.name) })
	lines, err := measureAll(chosen, s.rounds, progress)
	if err != nil {
		return err
	}
	var amounts []amount
	if only.MatchString("memory") {
		amounts = measureMemory(1_000_000 / s.shrink)
	}
	if len(lines)+len(amounts) == 0 {
		return fmt.Errorf("-only: no suite matches %q", s.only)
	}
	fmt.Fprintf(out, "\n%s %s/%s, %d CPUs. Time and allocations per item; medians of %d rounds. Ratio is Herald's time over the baseline's.\n\n",
		runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), s.rounds)
	if err := writeTable(out, lines, amounts); err != nil || s.chart == "" {
		return err
	}
	return os.WriteFile(s.chart, []byte(chart(lines)), 0o644)
}

func measureAll(chosen []suite, rounds int, progress io.Writer) (lines []line, err error) {
	for i, each := range chosen {
		fmt.Fprintf(progress, "[%d/%d] %s\n", i+1, len(chosen), each.name)
		figures, err := measure(each, rounds)
		if err != nil {
			return nil, err
		}
		for _, r := range each.rows {
			base, ran := figures[r.baseline]
			lines = append(lines, line{r, figures[r.side], base, ran})
		}
	}
	return lines, nil
}
