package main

import (
	"go/ast"
	"go/constant"
	"go/token"
	gotypes "go/types"

	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/cf"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/examples/minilang/mini"
	"github.com/go-mlir/mlir/ir"
)

func (g *frontEnd) expressions(list []ast.Expr) (values []*ir.Value) {
	for _, e := range list {
		values = append(values, g.expression(e))
	}
	return values
}

// expression builds the ops that compute an integer, and returns their result.
func (g *frontEnd) expression(e ast.Expr) *ir.Value {
	t := g.typeOf(e.Pos(), g.info.TypeOf(e))
	if known := g.info.Types[e].Value; known != nil && g.b.Err() == nil {
		n, _ := constant.Int64Val(constant.ToInt(known))
		return arith.ConstantInt(g.at(e.Pos()), t, n)
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return mini.Get(g.at(e.Pos()), g.vars[g.info.Uses[e]])
	case *ast.BinaryExpr:
		return g.arithmetic(e.OpPos, e.Op, g.expression(e.X), g.expression(e.Y))
	case *ast.UnaryExpr:
		return g.arithmetic(e.OpPos, e.Op, arith.ConstantInt(g.at(e.OpPos), t, 0), g.expression(e.X))
	case *ast.CallExpr:
		return g.call(e)
	}
	return g.reject(e.Pos(), "this kind of expression")
}

func (g *frontEnd) arithmetic(pos token.Pos, operator token.Token, x, y *ir.Value) *ir.Value {
	switch b := g.at(pos); operator {
	case token.ADD, token.ADD_ASSIGN, token.INC:
		return arith.AddI(b, x, y)
	case token.SUB, token.SUB_ASSIGN, token.DEC:
		return arith.SubI(b, x, y)
	case token.MUL, token.MUL_ASSIGN:
		return arith.MulI(b, x, y)
	case token.QUO, token.QUO_ASSIGN:
		return mini.Div(b, x, y)
	case token.REM, token.REM_ASSIGN:
		return mini.Rem(b, x, y)
	}
	return g.reject(pos, "the operator "+operator.String())
}

// call returns the result of a call, or nil if there is none.
func (g *frontEnd) call(e *ast.CallExpr) *ir.Value {
	name, _ := ast.Unparen(e.Fun).(*ast.Ident)
	switch callee := g.info.Uses[name].(type) {
	case *gotypes.Func:
		_, results := g.signature(callee)
		args := g.expressions(e.Args)
		return funcops.CallNamed(g.at(e.Pos()), results, callee.Name(), args).ResultRange().First()
	case *gotypes.Builtin:
		if callee.Name() == "println" && len(e.Args) == 1 {
			value := g.expression(e.Args[0])
			mini.Print(g.at(e.Pos()), value)
			return nil
		}
	}
	return g.reject(e.Pos(), "a call of anything but the file's functions and println(x)")
}

var predicates = map[token.Token]arith.IntPredicate{
	token.EQL: arith.EQ, token.NEQ: arith.NE,
	token.LSS: arith.SLT, token.LEQ: arith.SLE, token.GTR: arith.SGT, token.GEQ: arith.SGE,
}

// condition ends the current block with a branch to yes if e holds or is nil, and to no otherwise.
func (g *frontEnd) condition(e ast.Expr, yes, no *ir.Block) {
	if e == nil || !g.reachable {
		g.jump(yes)
		return
	}
	if known := g.info.Types[e].Value; known != nil {
		if !constant.BoolVal(known) {
			yes = no
		}
		g.jump(yes)
		return
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.UnaryExpr: // !x
		g.condition(e.X, no, yes)
	case *ast.BinaryExpr:
		g.binaryCondition(e, yes, no)
	default:
		g.reject(e.Pos(), "this kind of condition")
	}
}

func (g *frontEnd) binaryCondition(e *ast.BinaryExpr, yes, no *ir.Block) {
	if predicate, ok := predicates[e.Op]; ok {
		x, y := g.expression(e.X), g.expression(e.Y)
		cf.CondBr(g.b, arith.CmpI(g.at(e.OpPos), x, y, predicate), nil, nil, yes, no)
		g.reachable = false
		return
	}
	second := g.body.AddBlock()
	if e.Op == token.LAND {
		g.condition(e.X, second, no)
	} else {
		g.condition(e.X, yes, second)
	}
	g.enter(second)
	g.condition(e.Y, yes, no)
}
