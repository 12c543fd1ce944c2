package pass

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-mlir/mlir/internal/suggest"
)

// Configurable returns the pass that build makes from the zero O, in a form to
// which a [Registry] can give options. O is a struct, and its tagged fields,
// with those of the structs that it embeds, are the options:
//
//	type UnrollOptions struct {
//		Factor    int      `pass:"factor" help:"copies of the body"`
//		Only      []string `pass:"only" help:"the functions to unroll in"`
//		KeepLoops bool     `pass:"!promote" help:"remove loops that run once"`
//	}
//
// A '!' makes a bool the opposite of its option, for one that is on by default.
// A field may be a bool, a number, a string, a [Pipeline], an
// [encoding.TextUnmarshaler], a slice of these, written with commas, or a
// pointer to one, which stays nil unless the option is given. Quotes or braces
// around a value let it hold spaces. A field of another type is a panic when
// the options are first needed.
func Configurable[O any](build func(O) Pass) Pass {
	return configurable(build(*new(O)), reflect.ValueOf(build))
}

// configurable uses reflection, as typed code would be linked for each pass.
func configurable(p Pass, build reflect.Value) Pass {
	t := build.Type().In(0)
	list := sync.OnceValue(func() []option { return optionsOf(t) })
	p.options = &configurer{list: list, configure: func(r Registry, text string) (Pass, error) {
		options := reflect.New(t).Elem()
		if err := setOptions(r, list(), options, text); err != nil {
			return Pass{}, err
		}
		return build.Call([]reflect.Value{options})[0].Interface().(Pass), nil
	}}
	return p
}

type configurer struct {
	list      func() []option
	configure func(r Registry, text string) (Pass, error)
}

type option struct {
	name, help string
	field      []int
	inverted   bool
	codec      codec
}

func optionsOf(t reflect.Type) []option {
	var list []option
	for _, field := range reflect.VisibleFields(t) {
		tag, ok := field.Tag.Lookup("pass")
		if !ok {
			continue
		}
		name, inverted := strings.CutPrefix(tag, "!")
		if !field.IsExported() || inverted && field.Type.Kind() != reflect.Bool {
			panic("pass: the field of option '" + tag + "' must be exported, and a bool if it has a '!'")
		}
		list = append(list, option{name, field.Tag.Get("help"), field.Index, inverted, codecOf(field.Type)})
	}
	return list
}

func setOptions(r Registry, list []option, target reflect.Value, text string) error {
	settings, err := span{text: text}.split(" \t\r\n")
	if err != nil {
		return fmt.Errorf("in the options, %w", err)
	}
	for _, setting := range settings {
		if setting.text == "" {
			continue
		}
		name, value, hasValue := strings.Cut(setting.text, "=")
		i := slices.IndexFunc(list, func(o option) bool { return o.name == name })
		if i < 0 {
			return unknownOption(name, list)
		}
		o := list[i]
		if !hasValue && o.codec.what != boolWord {
			return fmt.Errorf("option '%s' needs a value, as in %[1]s=<%s>", name, o.codec.what)
		}
		field := target.FieldByIndex(o.field)
		if err := o.codec.set(r, field, value); err != nil {
			return fmt.Errorf("option '%s': %w", name, err)
		}
		if o.inverted {
			field.SetBool(!field.Bool())
		}
	}
	return nil
}

func unknownOption(name string, list []option) error {
	var names []string
	for _, o := range list {
		names = append(names, o.name)
	}
	hint := suggest.Hint(name, slices.Values(names))
	if hint == "" && len(names) > 0 {
		hint = "; the options are " + strings.Join(names, ", ")
	}
	return fmt.Errorf("there is no option '%s'%s", name, hint)
}

// A codec reads one type of option.
type codec struct {
	what string
	set  func(r Registry, field reflect.Value, text string) error
}

const boolWord = "bool"

func codecOf(t reflect.Type) codec {
	zero := reflect.Zero(t)
	switch {
	case t == reflect.TypeFor[Pipeline]():
		return codec{"pipeline", func(r Registry, field reflect.Value, text string) error {
			passes, err := r.Parse(unwrap(text))
			field.Set(reflect.ValueOf(passes))
			return err
		}}
	case reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		return codec{"value", func(_ Registry, field reflect.Value, text string) error {
			target, _ := reflect.TypeAssert[encoding.TextUnmarshaler](field.Addr())
			return target.UnmarshalText([]byte(unwrap(text)))
		}}
	case t.Kind() == reflect.Pointer:
		elem := codecOf(t.Elem())
		return codec{elem.what, func(r Registry, field reflect.Value, text string) error {
			field.Set(reflect.New(t.Elem()))
			return elem.set(r, field.Elem(), text)
		}}
	case t.Kind() == reflect.Slice:
		return listCodec(t.Elem())
	case t.Kind() == reflect.String:
		return scalar("string", reflect.Value.SetString, func(s string) (string, error) { return s, nil })
	case t.Kind() == reflect.Bool:
		return scalar(boolWord, reflect.Value.SetBool, parseBool)
	case zero.CanInt():
		return scalar(t.Kind().String(), reflect.Value.SetInt, func(s string) (int64, error) { return strconv.ParseInt(s, 0, t.Bits()) })
	case zero.CanUint():
		return scalar(t.Kind().String(), reflect.Value.SetUint, func(s string) (uint64, error) { return strconv.ParseUint(s, 0, t.Bits()) })
	case zero.CanFloat():
		return scalar(t.Kind().String(), reflect.Value.SetFloat, func(s string) (float64, error) { return strconv.ParseFloat(s, t.Bits()) })
	}
	panic("pass: an option cannot be of type " + t.String())
}

func parseBool(text string) (bool, error) {
	if text == "" {
		return true, nil
	}
	return strconv.ParseBool(text)
}

func scalar[T any](what string, set func(reflect.Value, T), parse func(string) (T, error)) codec {
	return codec{what, func(_ Registry, field reflect.Value, text string) error {
		value, err := parse(unwrap(text))
		if err != nil {
			return fmt.Errorf("expected a value of type %s, found '%s'", what, text)
		}
		set(field, value)
		return nil
	}}
}

// listCodec appends, so that an option may be given more than once.
func listCodec(t reflect.Type) codec {
	elem := codecOf(t)
	return codec{elem.what + ",...", func(r Registry, field reflect.Value, text string) error {
		if text = unwrap(text); text == "" {
			return nil
		}
		items, err := span{text: text}.split(",")
		if err != nil {
			return err
		}
		for _, item := range items {
			value := reflect.New(t).Elem()
			if err := elem.set(r, value, item.text); err != nil {
				return err
			}
			field.Set(reflect.Append(field, value))
		}
		return nil
	}}
}
