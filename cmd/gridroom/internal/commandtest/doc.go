// Package commandtest runs gridroom's commands as a user types them. It holds only
// tests, most of them scripts under testdata.
package commandtest
