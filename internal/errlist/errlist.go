// Package errlist keeps a list of errors to a length that a person can use.
package errlist

import (
	"errors"
	"fmt"
)

// Max is the number of errors that [Join] keeps.
const Max = 100

// more stands for the errors that were left out.
type more int

func (n more) Error() string { return fmt.Sprintf("%d more errors are not shown", int(n)) }

// Join is like [errors.Join], but after [Max] errors it only counts.
func Join(errs ...error) error {
	var l list
	l.add(errs)
	if l.left == 0 {
		return errors.Join(errs...)
	}
	return errors.Join(append(l.kept, l.left)...)
}

type list struct {
	kept []error
	left more
}

func (l *list) add(errs []error) {
	for _, err := range errs {
		if joined, ok := err.(interface{ Unwrap() []error }); ok {
			l.add(joined.Unwrap())
		} else if n, ok := errors.AsType[more](err); ok {
			l.left += n
		} else if err != nil && len(l.kept) < Max {
			l.kept = append(l.kept, err)
		} else if err != nil {
			l.left++
		}
	}
}
