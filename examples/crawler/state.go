package main

import (
	"encoding/json"
	"errors"
	"io"
	"log"
	"os"
	"path/filepath"

	"github.com/robots/robots/robotshttp"
)

// A state is what one run leaves for the next.
type state struct {
	Queue []string // every path seen
	Next  int      // the first that is still to visit

	cache robotshttp.Cache // the site's rules, and when it was last visited
}

func (s *state) load(dir string) error {
	if err := readFile(filepath.Join(dir, "robots.cache"), s.cache.Load); err != nil {
		log.Printf("starting with no rules and no record of visits: %v", err)
	}
	return readFile(filepath.Join(dir, "queue.json"), func(r io.Reader) error { return json.NewDecoder(r).Decode(s) })
}

func (s *state) save(dir string) error {
	return errors.Join(
		replaceFile(filepath.Join(dir, "robots.cache"), s.cache.Save),
		replaceFile(filepath.Join(dir, "queue.json"), func(w io.Writer) error { return json.NewEncoder(w).Encode(s) }))
}

// readFile does nothing on the first run, when there is no file.
func readFile(name string, read func(io.Reader) error) error {
	f, err := os.Open(name)
	if errors.Is(err, os.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer f.Close()
	return read(f)
}

// replaceFile writes under another name first, so that a crash leaves the last good file.
func replaceFile(name string, write func(io.Writer) error) error {
	f, err := os.Create(name + ".new")
	if err != nil {
		return err
	}
	if err := errors.Join(write(f), f.Sync(), f.Close()); err != nil {
		return err
	}
	return os.Rename(f.Name(), name)
}
