package model

// Format is stamped on every entry and snapshot that this build writes. A build refuses
// a room that has a record in a higher format, because it would ignore the fields that it
// does not know, and its next snapshot would drop them. So the first new field after a
// release needs a new format. The file older.go reads the formats before this one.
const Format = 3
