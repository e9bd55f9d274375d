// Package bench times the library beside its peers and tests it under colly.
// It is a module of its own so that the library depends on neither.
package bench
