// Package hostingtest tests gridroom as an admin meets it: as a built program,
// in archives, under compose, behind a proxy and under load. It holds only
// tests, which run on Linux.
package hostingtest
