package report

import (
	"cmp"
	"slices"
	"strconv"
)

// Gradebook is a row for each student with their mark, in the form that Canvas and Moodle import.
//
// Canvas needs these headings in this order. ID is its own number for a student, so it stays empty:
// a student number there could mark someone else. Moodle takes a row with a blank identifier
// for the student of the row before. So if some students have numbers, those who have none come
// last, with an identifier that is nobody's, and the importer says that it does not know them.
func (r *Report) Gradebook() []byte {
	title := r.Room.Settings.Title
	if plan := r.Room.Lesson.Plan; plan != nil {
		title = plan.Title
	}
	numbered := slices.ContainsFunc(r.students, func(s *student) bool { return s.Number != "" })
	var known, unknown [][]string
	for _, s := range r.students {
		mark := strconv.Itoa(r.scoreOf(s).mark())
		if s.unreadable {
			mark = "" // What could be read may be less than they earned.
		}
		if numbered && s.Number == "" {
			unknown = append(unknown, []string{s.label, "", "no-number-" + s.id, "", "", mark})
		} else {
			known = append(known, []string{s.label, "", s.Number, "", "", mark})
		}
	}
	heading := []string{"Student", "ID", "SIS User ID", "SIS Login ID", "Section", cmp.Or(title, "Questions")}
	return encodeCSV(slices.Concat([][]string{heading}, known, unknown))
}
