package model

import "math"

// Naming says which of the names that members have chosen still stand. Making names
// generated hides them all, and making them free again must not bring them back, so that
// voids them. Most members' names are only in their tokens, which therefore carry the Round.
type Naming struct {
	// Round counts the times that names were voided, and From is the change that did so last.
	Round int    `json:"round"`
	From  uint64 `json:"from"`
}

// Called gives someone in a group the name that they have now.
func (s *State) Called(person Person) Person {
	if name, renamed := s.Renamed[person.ID]; renamed {
		person.Name = name
	}
	return person
}

func (s *State) voidNames(naming Naming) {
	s.Naming = naming
	s.Renamed = nil
	s.mapPeople(func(person Person) Person { return Person{ID: person.ID} })
}

// takeNames gives the people of a breakout room the names that its class now has for them.
func (s *State) takeNames(class *State) {
	s.Naming.Round = class.Naming.Round
	voided := class.Naming.From > s.Identity.Breakout
	if voided {
		s.Naming.From = math.MaxUint64
	}
	s.mapPeople(func(person Person) Person {
		if role := class.Roles[person.ID]; role.Role == Host {
			return Person{ID: person.ID, Name: role.Name}
		}
		if voided {
			person.Name = ""
		}
		return class.Called(person)
	})
}

// mapPeople replaces everyone whom the state shows by name. It changes nothing that s shares.
func (s *State) mapPeople(replace func(Person) Person) {
	all := func(people []Person) (replaced []Person) {
		for _, person := range people {
			replaced = append(replaced, replace(person))
		}
		return replaced
	}
	s.Seat = replace(s.Seat)
	s.Queue = all(s.Queue)
	s.Roles = grown(s.Roles)
	for member, role := range s.Roles {
		role.Name = replace(Person{ID: member, Name: role.Name}).Name
		s.Roles[member] = role
	}
	s.Match.mapPeople(replace)
	groups := s.Groups
	s.Groups = nil
	for _, group := range groups {
		s.Groups = append(s.Groups, all(group))
	}
}
