package tablegen

import (
	"bytes"
	"encoding/json"
	"unicode/utf8"
)

// members splits a JSON object, and returns nil for any other value, and anything
// for what is not JSON. json.Unmarshal would scan each byte twice more at each level.
func members(data []byte) map[string]json.RawMessage {
	if data = bytes.TrimSpace(data); !bytes.HasPrefix(data, []byte("{")) {
		return nil
	}
	found := map[string]json.RawMessage{}
	var key []byte
	for i, start, depth := 1, 1, 0; i < len(data); i++ {
		switch c := data[i]; c {
		case '"':
			i = stringEnd(data, i)
		case '{', '[':
			depth++
		case ':':
			if depth == 0 {
				key, start = data[start:i], i+1
			}
		case '}', ']', ',':
			if depth == 0 && key != nil {
				found[unquote(bytes.TrimSpace(key))], start = bytes.TrimSpace(data[start:i]), i+1
			} else if c != ',' {
				depth--
			}
		}
	}
	return found
}

// stringEnd returns the position of the quote that closes the one at i.
func stringEnd(data []byte, i int) int {
	for {
		n := bytes.IndexByte(data[i+1:], '"')
		if i += 1 + n; n < 0 {
			return len(data)
		}
		if escapes := i - len(bytes.TrimRight(data[:i], `\`)); escapes%2 == 0 {
			return i
		}
	}
}

// unquote returns "" for a value that is no string.
func unquote(data []byte) (text string) {
	if len(data) < 2 || data[0] != '"' {
		return ""
	} else if bytes.IndexByte(data, '\\') < 0 && utf8.Valid(data) {
		return string(data[1 : len(data)-1])
	}
	_ = json.Unmarshal(data, &text)
	return text
}
