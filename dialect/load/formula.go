package load

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/cpp"
	"github.com/go-mlir/mlir/internal/tablegen"
	"github.com/go-mlir/mlir/types"
)

// A value is what a C++ expression gives. The zero value is "not known", which
// spreads through all but && and ||, and never makes a check fail.
type value struct {
	known bool
	n     int64      // a number or a truth value
	node  types.Node // or a type or an attribute
	list  []value    // or a list, if not nil
}

func number(n int64) value { return value{known: true, n: n} }

func truth(b bool) value {
	if b {
		return number(1)
	}
	return number(0)
}

func nodeValue(n types.Node) value { return value{known: n != nil, n: 1, node: n} }

func (v value) isFalse() bool { return v.known && v.n == 0 && v.list == nil }

// A scope binds $_self and the parameters of lambdas.
type scope struct {
	name  string
	value value
	outer *scope
}

type evaluator func(*scope) value

// A formula is a compiled C++ expression.
type formula struct {
	eval    evaluator
	partial bool // some of it was not understood
}

func (f *formula) of(self types.Node) value {
	return f.eval(&scope{name: "$_self", value: nodeValue(self)})
}
func (f *formula) allows(n types.Node) bool { return !f.of(n).isFalse() }

// maxPredicate bounds the text of a predicate, as records that share children can double it at each level.
const maxPredicate = 1 << 16

// condition writes a predicate as one C++ expression. Budget counts down the records visited.
func condition(r *tablegen.Record, budget *int) string {
	if *budget--; r == nil || *budget < 0 {
		return "?"
	} else if !r.Is("CombinedPred") {
		return r.Text("predExpr")
	}
	var parts []string
	for _, child := range r.Refs("children") {
		parts = append(parts, condition(child, budget))
	}
	text := "(" + strings.Join(parts, ") && (") + ")"
	switch kind := r.Ref("kind"); {
	case kind == nil || len(text) > maxPredicate:
		return "?"
	case len(parts) == 0:
		return strconv.FormatBool(kind.Name == "PredCombinerAnd")
	case kind.Name == "PredCombinerOr":
		return "(" + strings.Join(parts, ") || (") + ")"
	case kind.Name == "PredCombinerNot":
		return "!" + text
	case kind.Name == "PredCombinerConcat":
		return r.Text("prefix") + text + r.Text("suffix")
	case kind.Name == "PredCombinerSubstLeaves":
		pattern, replacement := r.Text("pattern"), r.Text("replacement")
		if strings.Count(text, pattern)*len(replacement) > maxPredicate {
			return "?"
		}
		return strings.ReplaceAll(text, pattern, replacement)
	}
	return text
}

func (l *loader) predicate(constraint *tablegen.Record, from string) *formula {
	return l.formula(condition(constraint.Ref("predicate"), new(2000)), from)
}

// formula compiles text, in which a class without a namespace is of the dialect from.
func (l *loader) formula(text, from string) *formula {
	key := from + " " + text
	if l.predicates[key] == nil {
		c := compiler{loader: l, from: from, names: []string{"$_self"}}
		eval := c.compile(cpp.Parse(text))
		l.predicates[key] = &formula{eval, c.partial}
	}
	return l.predicates[key]
}

type compiler struct {
	*loader
	from    string
	names   []string
	partial bool
}

func constant(v value) evaluator { return func(*scope) value { return v } }

func (c *compiler) unknown() evaluator {
	c.partial = true
	return constant(value{})
}

func (c *compiler) compile(e *cpp.Expr) evaluator {
	switch e.Kind {
	case cpp.Number:
		if n, err := strconv.ParseInt(strings.TrimRight(e.Text, "uUlL"), 0, 64); err == nil {
			return constant(number(n))
		}
	case cpp.String:
		if s, err := strconv.Unquote(e.Text); err == nil {
			return constant(nodeValue(attrs.String(s)))
		}
	case cpp.Name:
		return c.name(e.Text)
	case cpp.List:
		return c.strict(e.Args, func(args []value) value { return value{known: true, list: args} })
	case cpp.Operator:
		return c.operator(e)
	case cpp.Apply:
		body, arg := c.lambda(e.Args[0]), c.compile(e.Args[1])
		return func(s *scope) value { return body(s, arg(s)) }
	case cpp.Call:
		return c.call(e)
	case cpp.Method:
		if e.Args[0].Text == "$_builder" {
			return c.builderCall(e.Text, e.Classes, e.Args[1:])
		} else if method := methods(e.Text); method != nil {
			return c.strict(e.Args, func(args []value) value { return method(args[0], args[1:]) })
		}
	}
	return c.unknown()
}

func (c *compiler) name(name string) evaluator {
	switch {
	case name == "true" || name == "false":
		return constant(truth(name == "true"))
	case cpp.Last(name) == "kDynamic":
		return constant(number(types.Dynamic))
	case !slices.Contains(c.names, name):
		return c.unknown()
	}
	return func(s *scope) value {
		for s.name != name {
			s = s.outer
		}
		return s.value
	}
}

func (c *compiler) lambda(e *cpp.Expr) func(*scope, value) value {
	c.names = append(c.names, e.Text)
	body := c.compile(e.Args[0])
	c.names = c.names[:len(c.names)-1]
	return func(s *scope, arg value) value { return body(&scope{e.Text, arg, s}) }
}

// strict applies f to arguments that are all known.
func (c *compiler) strict(list []*cpp.Expr, f func([]value) value) evaluator {
	args := make([]evaluator, len(list))
	for i, e := range list {
		args[i] = c.compile(e)
	}
	return func(s *scope) value {
		values := make([]value, len(args))
		for i, arg := range args {
			if values[i] = arg(s); !values[i].known {
				return value{}
			}
		}
		return f(values)
	}
}

func (c *compiler) operator(e *cpp.Expr) evaluator {
	if e.Text != "&&" && e.Text != "||" {
		return c.strict(e.Args, func(args []value) value {
			return operate(e.Text, args[0], args[len(args)-1],
				len(args) == 1)
		})
	}
	left, right, decides := c.compile(e.Args[0]), c.compile(e.Args[1]), e.Text == "||"
	return func(s *scope) value {
		a := left(s)
		if a.known && a.isFalse() != decides {
			return truth(decides)
		}
		if b := right(s); b.known && (a.known || b.isFalse() != decides) {
			return truth(!b.isFalse())
		}
		return value{}
	}
}

func equal(a, b value) bool {
	return a.n == b.n && a.node == b.node && slices.EqualFunc(a.list, b.list, equal)
}

func operate(operator string, a, b value, isUnary bool) value {
	switch {
	case operator == "!":
		return truth(a.isFalse())
	case (a.node == nil) != (b.node == nil) || (a.list == nil) != (b.list == nil):
		return value{}
	case operator == "==" || operator == "!=":
		return truth(equal(a, b) == (operator == "=="))
	case a.node != nil || a.list != nil:
		return value{}
	case isUnary:
		return number(-a.n)
	case operator == "+":
		return number(a.n + b.n)
	case operator == "-":
		return number(a.n - b.n)
	case operator == "*":
		return number(a.n * b.n)
	}
	return truth(strings.Contains(operator, [...]string{"<", "=", ">"}[cmp.Compare(a.n, b.n)+1]))
}

func (c *compiler) call(e *cpp.Expr) evaluator {
	name, n := cpp.Last(e.Text), len(e.Args)
	switch {
	case (name == "cast" || name == "static_cast" || name == "ArrayRef") && n == 1:
		return c.compile(e.Args[0])
	case name == "isa" && n == 1:
		return c.isa(e.Classes, e.Args)
	case name == "getElementTypeOrSelf" && n == 1:
		return c.strict(e.Args, func(args []value) value {
			if t, ok := args[0].node.(types.Type); ok {
				return nodeValue(types.ElemOrSelf(t))
			}
			return value{}
		})
	case name == "all_of" && n == 2 && e.Args[1].Kind == cpp.Lambda:
		list, test := c.compile(e.Args[0]), c.lambda(e.Args[1])
		return func(s *scope) value {
			items := elements(list(s))
			all := value{known: items.known, n: 1}
			for _, item := range items.list {
				v := test(s, item)
				if all.known = all.known && v.known; v.isFalse() {
					return v
				}
			}
			return all
		}
	case (name == "get" || name == "getLiteral") && name != e.Text:
		return c.construct(strings.TrimSuffix(e.Text, "::"+name), e.Args)
	}
	return c.unknown()
}

func (c *compiler) isa(classes []string, args []*cpp.Expr) evaluator {
	var tests []func(types.Node) bool
	for _, class := range classes {
		test := builtinClass(class)
		if name := c.lookup(class, c.from); test == nil && name != "" && c.node(name) != nil {
			test = c.node(name).Defines
		}
		if tests = append(tests, test); test == nil {
			return c.unknown()
		}
	}
	return c.strict(args, func(args []value) value {
		return truth(slices.ContainsFunc(tests, func(test func(types.Node) bool) bool { return test(args[0].node) }))
	})
}
