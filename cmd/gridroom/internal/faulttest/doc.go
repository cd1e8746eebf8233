// Package faulttest breaks real gridroom processes and their stores while
// clients play, and has package check judge what the clients saw. The files
// named sim* do the same to nodes in one process, under fake time. It holds only
// tests, which need Linux. docs/reliability.md describes them.
package faulttest
