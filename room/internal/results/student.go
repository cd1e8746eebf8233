package results

// Student is a member who has a row in a class's results, and so a personal code.
// Nobody but that member and the hosts is shown any of it.
type Student struct {
	// Name is what the report calls them. Given is set if they gave it for that, along
	// with any Number. Otherwise it is the name that they go by in the room.
	Name   string `json:"name,omitempty"`
	Given  bool   `json:"given,omitempty"`
	Number string `json:"number,omitempty"`
	// At is when the name was set, or else when they enrolled, in Unix milliseconds. A
	// student's homework keeps a copy of their record, and the later of the two counts.
	At int64 `json:"at,omitempty"`
	// JoinedAt is when they became a member, so that they can be sent away while absent, and a personal code does not undo that.
	JoinedAt int64 `json:"joined,omitempty"`
	// Room is the last part of the code of their homework's room, or 0 in any other class.
	Room int `json:"room,omitempty"`
}

// Latest returns the record that counts, of the class's and the copy in the student's own room.
func (s Student) Latest(own Student) Student {
	if own.Name != "" && !s.Given && own.At >= s.At {
		s.Name = own.Name
	}
	return s
}
