// Package redis is the store that several nodes can share: Redis 7 or Valkey,
// standalone, behind Sentinel or as a Cluster.
//
// # Keys
//
// PREFIXformat is the layout's version, as a string. PREFIXdeleted:CODE marks a class
// while its family is being deleted, so that any node can finish the work after a failure.
// PREFIXkeyed marks a store that is served with a create key.
// News of a room is published on PREFIXDATABASE:news:CODE, as a hint only.
//
// Each room has five keys, PREFIX{CODE}:NAME, which the braces keep in one Cluster slot.
// All five always exist, and only the scripts in the folder lua change them.
//
//	room       A hash of the fields below.
//	log        A stream with an item NUMBER-1 for each entry, which has id and data.
//	snapshots  The same for snapshots. Each also has the room's logged at that time.
//	ballots    A hash of poll, and of vote:MEMBER with each choice.
//	receipts   A hash of key:REQUEST with the number that was answered, count of all
//	           that there have been, and each one's place in that count with its REQUEST.
//
// # The fields of a room
//
//	format          The layout's version.
//	seq, id         The head.
//	first           The oldest snapshot's number.
//	bytes, logged   The payload bytes held now, and the entry bytes ever written.
//	ballot_version  Goes up with each write of votes, so that a tally can prove that it missed
//	                none. The step is random, so a number does not recur after a failover.
//	expires         The keys' expiry, in Unix milliseconds. A group's keys have none, and
//	                this is when it may go if its class has.
//	origin, import  Tokens that make creating and restoring safe to send twice.
//
// The rest are short-lived, and no backup holds them.
//
//	line              The writer queue, as JSON: when the current turn ends, and then the nodes
//	                  that lost a race. They write next, in order, and a turn lapses after 100 ms.
//	nodes, note:NODE  Each node's record of who is present, which lapses after 10 s.
//	fence             A counter that gives WAIT a write to wait for.
package redis
