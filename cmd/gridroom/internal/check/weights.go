package check

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"gridroom/engine/plaintext"
)

// maxWeight keeps any sum of weights an ordinary number.
const maxWeight = 1e6

var (
	// weightLine is a rule and a number, as a person, a spreadsheet, TOML or YAML would write them.
	weightLine = regexp.MustCompile(`^"?([\pL\pN_-]+)"?\s*[\s,;:=]\s*"?(\d+(?:[.,]\d+)?|\.\d+)"?[\s,;]*$`)
	headerLine = regexp.MustCompile(`(?i)^(?:"?(?:rule|id)"?\W+(?:weight|points|marks?)\W*|\[weights\]|weights:)$`)
)

// ParseWeights reads a course's file of weights: a rule's id and a number on each line,
// or one JSON object.
func ParseWeights(raw string) (map[string]float64, error) {
	text := strings.TrimSpace(plaintext.Document(raw))
	if strings.HasPrefix(text, "{") {
		return parseJSONWeights(text)
	}
	weights := map[string]float64{}
	for i, line := range strings.Split(plaintext.Document(raw), "\n") {
		line, _, _ = strings.Cut(line, "#")
		line = strings.TrimSpace(line)
		if strings.Trim(line, ",;") == "" || len(weights) == 0 && headerLine.MatchString(line) {
			continue
		}
		match := weightLine.FindStringSubmatch(line)
		if match == nil {
			return nil, fmt.Errorf("line %d should be a rule and a weight of 0 or more, such as: win-exit 5", i+1)
		}
		id := strings.ToLower(match[1])
		if _, twice := weights[id]; twice {
			return nil, fmt.Errorf("line %d gives %s a second weight", i+1, id)
		}
		weight, err := strconv.ParseFloat(strings.Replace(match[2], ",", ".", 1), 64)
		if err != nil || weight > maxWeight {
			return nil, fmt.Errorf("line %d has a weight over %.0f", i+1, maxWeight)
		}
		weights[id] = weight
	}
	return weights, nil
}

func parseJSONWeights(text string) (weights map[string]float64, err error) {
	if err := json.Unmarshal([]byte(text), &weights); err != nil {
		return nil, fmt.Errorf(`it should be one JSON object such as {"win-exit": 5}: %w`, err)
	}
	for id, weight := range weights {
		if weight < 0 || weight > maxWeight {
			return nil, fmt.Errorf("the weight of %q should be from 0 to %.0f", id, maxWeight)
		}
	}
	return weights, nil
}
