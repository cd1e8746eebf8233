package model

import "math"

// Called gives someone in a group the name that they have now.
func (s *State) Called(person Person) Person {
	if name, renamed := s.Recap.Renamed[person.ID]; renamed {
		person.Name = name
	}
	return person
}

// takeNames gives the people of a breakout room the names that its class now has for them.
func (s *State) takeNames(class *State) {
	voided := class.Recap.NamesFrom > s.Identity.Breakout
	if s.Recap.NameRound = class.Recap.NameRound; voided {
		s.Recap.NamesFrom = math.MaxUint64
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

// mapPeople replaces everyone whom the state names. It changes nothing that s shares.
func (s *State) mapPeople(replace func(Person) Person) {
	all := func(people []Person) (replaced []Person) {
		for _, person := range people {
			replaced = append(replaced, replace(person))
		}
		return replaced
	}
	s.Seat, s.Queue, s.Roles = replace(s.Seat), all(s.Queue), grown(s.Roles)
	for member, role := range s.Roles {
		role.Name = replace(Person{ID: member, Name: role.Name}).Name
		s.Roles[member] = role
	}
	s.Contest.mapPeople(replace)
	groups := s.Groups
	s.Groups = nil
	for _, group := range groups {
		s.Groups = append(s.Groups, all(group))
	}
}
