package store

import (
	"crypto/rand"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

var now = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)

func keep(t *testing.T, s Store, name, data string, why Reason, age time.Duration) {
	t.Helper()
	if err := s.Keep(name, data, why, now.Add(-age)); err != nil {
		t.Fatal(err)
	}
}

func ages(s Store, name string) (all []time.Duration) {
	for _, v := range s.Versions(name) {
		all = append(all, now.Sub(v.Time))
	}
	return all
}

func TestOlderVersionsLieFurtherApart(t *testing.T) {
	const m = time.Minute
	s := Store{t.TempDir()}
	keep(t, s, "a.yaml", "the only copy", ConflictMine, 10*day+2*m)
	for _, age := range []time.Duration{10*day + 3*m, 10*day + m, 125 * m, 124 * m, 119 * m, 2 * m, m} {
		keep(t, s, "a.yaml", fmt.Sprint(age), BeforeSave, age)
	}
	keep(t, s, "a.yaml", fmt.Sprint(m), BeforeOutside, 0)
	s.Prune(now, MaxBytes)
	if got, want := ages(s, "a.yaml"),
		[]time.Duration{m, 2 * m, 119 * m, 125 * m, 10*day + 2*m, 10*day + 3*m}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheLimitTakesTheOldestButEachFilesNewestLast(t *testing.T) {
	s := Store{t.TempDir()}
	keep(t, s, "deep/gone.yaml", "old", BeforeDelete, 400*day)
	for age := range time.Duration(6) {
		keep(t, s, "a.yaml", rand.Text(), BeforeSave, 6-age)
	}
	s.Prune(now, 3*block)
	if !slices.Equal(ages(s, "a.yaml"), []time.Duration{1, 2}) ||
		!slices.Equal(s.Files(), []string{"a.yaml", "deep/gone.yaml"}) {
		t.Errorf("%v of %v", ages(s, "a.yaml"), s.Files())
	}
	s.Prune(now, block)
	if len(s.list(versionsFolder)) != 1 {
		t.Errorf("%v are left", s.list(versionsFolder))
	}
}

func TestAVersionIsCompressedAndDamageIsAnError(t *testing.T) {
	s, text := Store{t.TempDir()}, strings.Repeat("    - say: Hello\n", 1000)
	keep(t, s, "a.yaml", text, BeforeSave, 0)
	v := s.Versions("a.yaml")[0]
	path := s.path(versionsFolder, digest("a.yaml"), v.fileName())
	packed, _ := os.ReadFile(path)
	if got, err := s.Read("a.yaml", v); err != nil || string(got) != text || len(packed) > len(text)/10 {
		t.Fatalf("%d bytes from %d, %v", len(got), len(packed), err)
	}
	if err := os.WriteFile(path, packed[:len(packed)-2], privateFile); err != nil {
		t.Fatal(err)
	}
	if _, err := s.Read("a.yaml", v); err == nil {
		t.Error("a damaged version was read")
	}
}
