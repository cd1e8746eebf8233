package hub

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// contentPolicy lets a page load and reach nothing but this server.
const contentPolicy = "default-src 'self'; img-src 'self' data:; base-uri 'self'; object-src 'none'; form-action 'self'"

// ancestorHost is what a policy can hold without being led to say more.
var ancestorHost = regexp.MustCompile(`^(\*\.)?[a-z0-9-]+(\.[a-z0-9-]+)*(:\d+)?$`)

// parseAncestors returns the origins that may embed the pages. People paste whole
// addresses, and lists as a policy has them, with spaces.
func parseAncestors(given []string) (origins []string, err error) {
	for text := range strings.FieldsSeq(strings.ToLower(strings.Join(given, " "))) {
		switch address, err := url.Parse(text); {
		case text == "*":
			origins = append(origins, text)
		case strings.Trim(text, "'") == "self":
			origins = append(origins, "'self'")
		case strings.Trim(text, "'") == "none":
		case err == nil && (address.Scheme == "http" || address.Scheme == "https") && ancestorHost.MatchString(address.Host):
			origins = append(origins, address.Scheme+"://"+address.Host)
		default:
			return nil, fmt.Errorf("--frame-ancestors: %q is not an origin such as https://lms.school.example or https://*.school.example", text)
		}
	}
	return origins, nil
}

func policyFor(ancestors []string) string {
	if slices.Contains(ancestors, "*") {
		return contentPolicy // In a policy, * would leave out a slide that is opened from a file.
	}
	if len(ancestors) == 0 {
		ancestors = []string{"'none'"}
	}
	return contentPolicy + "; frame-ancestors " + strings.Join(ancestors, " ")
}
