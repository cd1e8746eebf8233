// Package neighbourtest is the bad neighbour benchmark: one class does its worst
// while a quiet one plays on the same server. docs/performance.md gives the method.
package neighbourtest
