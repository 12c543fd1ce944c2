package main

import (
	"go/ast"
	"go/token"

	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/cf"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// jump ends the current block with a branch, unless the block has ended already.
func (g *frontEnd) jump(to *ir.Block) {
	if g.reachable {
		cf.Br(g.b, nil, to)
	}
	g.reachable = false
}

// enter makes block the place where ops go, or erases it if nothing branches to it.
func (g *frontEnd) enter(block *ir.Block) {
	if g.reachable = block.HasPredecessors(); !g.reachable {
		block.Erase()
		return
	}
	block.MoveTo(g.body, nil)
	g.b.SetPoint(ir.AtEnd(block))
}

func (g *frontEnd) statement(s ast.Stmt) {
	if s == nil || !g.reachable {
		return
	}
	switch s := s.(type) {
	case *ast.EmptyStmt:
	case *ast.BlockStmt:
		for _, s := range s.List {
			g.statement(s)
		}
	case *ast.AssignStmt:
		g.assignment(s)
	case *ast.IncDecStmt:
		one := arith.ConstantInt(g.at(s.TokPos), types.I64, 1)
		g.store(s.X, g.arithmetic(s.TokPos, s.Tok, g.expression(s.X), one))
	case *ast.ExprStmt:
		if call, ok := ast.Unparen(s.X).(*ast.CallExpr); ok {
			g.call(call)
		} else {
			g.reject(s.Pos(), "this kind of statement")
		}
	case *ast.IfStmt:
		g.ifStatement(s)
	case *ast.ForStmt:
		g.forStatement(s)
	case *ast.BranchStmt:
		g.at(s.Pos())
		switch s.Tok {
		case token.BREAK:
			g.jump(g.onBreak)
		case token.CONTINUE:
			g.jump(g.onNext)
		default:
			g.reject(s.Pos(), s.Tok.String())
		}
	case *ast.ReturnStmt:
		g.leave(s.Pos(), g.expressions(s.Results))
	default:
		g.reject(s.Pos(), "this kind of statement")
	}
}

func (g *frontEnd) assignment(s *ast.AssignStmt) {
	if len(s.Lhs) != len(s.Rhs) {
		g.reject(s.Pos(), "an expression with two values")
		return
	}
	values := g.expressions(s.Rhs)
	if s.Tok != token.DEFINE && s.Tok != token.ASSIGN {
		values[0] = g.arithmetic(s.TokPos, s.Tok, g.expression(s.Lhs[0]), values[0])
	}
	for i, target := range s.Lhs {
		g.store(target, values[i])
	}
}

func (g *frontEnd) store(target ast.Expr, value *ir.Value) {
	g.at(target.Pos())
	if name, ok := ast.Unparen(target).(*ast.Ident); !ok {
		g.reject(target.Pos(), "an assignment to anything but a variable")
	} else if name.Name != "_" {
		g.assign(g.info.ObjectOf(name), value)
	}
}

func (g *frontEnd) ifStatement(s *ast.IfStmt) {
	g.statement(s.Init)
	then, otherwise, done := g.body.AddBlock(), g.body.AddBlock(), g.body.AddBlock()
	g.condition(s.Cond, then, otherwise)
	g.enter(then)
	g.statement(s.Body)
	g.jump(done)
	g.enter(otherwise)
	g.statement(s.Else)
	g.jump(done)
	g.enter(done)
}

func (g *frontEnd) forStatement(s *ast.ForStmt) {
	g.statement(s.Init)
	test, body, next, done := g.body.AddBlock(), g.body.AddBlock(), g.body.AddBlock(), g.body.AddBlock()
	g.jump(test)
	g.enter(test)
	g.condition(s.Cond, body, done)

	outerBreak, outerNext := g.onBreak, g.onNext
	g.onBreak, g.onNext = done, next
	g.enter(body)
	g.statement(s.Body)
	g.jump(next)
	g.onBreak, g.onNext = outerBreak, outerNext

	g.enter(next)
	g.statement(s.Post)
	g.jump(test)
	g.enter(done)
}
