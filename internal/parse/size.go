package parse

// The limits on the size of a file.
const (
	MaxBytes = 64 << 20
	// MaxValues bounds what [weigh] gives, since a value of two bytes takes hundreds once it is read.
	MaxValues = 2_000_000
)

const (
	tooManyBytes  = "This file is past the limit of 64 MB. Split it into several files."
	tooManyValues = "This file is past the limit of 2 million values, counted by the signs that part them. Split it into several files."
)

// signWeights says how many values each sign of YAML, JSON or an expression can start.
var signWeights = [256]uint8{':': 2, '?': 2, '-': 1, ',': 1, '[': 1, '{': 1, '}': 1, '#': 1, '(': 1, '+': 1, '*': 1, '/': 1, '%': 1}

// weigh estimates the values in a text without parsing it: yaml.v3 cannot be stopped at a count.
func weigh(text string) (values int) {
	for i := range len(text) {
		values += int(signWeights[text[i]])
	}
	return values
}

func hasTooManyValues(text string) bool { return 2*len(text) > MaxValues && weigh(text) > MaxValues }
