// Package faulttest breaks real gridroom processes and their stores while
// clients play, and has package check judge what the clients saw. It holds only
// tests, which need Linux. docs/reliability.md describes them.
package faulttest
