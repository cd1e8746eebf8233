// Package bolt is the embedded store: one bbolt file, held by one process.
//
// Its folder holds gridroom.db, and reserve, which is 256 KiB that the store gives up so
// that a room can be deleted on a full disk.
//
// # Buckets
//
// Numbers in keys are 8 bytes, big-endian. A sealed value ends with its CRC-32C, big-endian.
//
//	gridroom                  The key format has the layout's version. The key keyed marks a store
//	                          that is served with a create key.
//	rooms                     A bucket for each room. Its sequence counts them, groups included.
//	rooms/CODE                The key meta has sealed JSON: format, origin, seq, id, first, bytes,
//	                          expires and ballot_version, as in package redis, and poll.
//	rooms/CODE/log            By number, sealed: the id's length as a varint, the id, the payload.
//	rooms/CODE/snapshots      The same for snapshots.
//	rooms/CODE/ballots        By member, the sealed choice.
//	rooms/CODE/receipts       By request, the sealed number that was answered.
//	rooms/CODE/receipt-order  By place, the request.
//	wrecks                    Deleted rooms whose pages were too damaged to free.
//	probe                     Filler, while a full disk is being tested for space.
package bolt
