package asmprinter

import "github.com/go-mlir/mlir/ir"

func distinctUsers(values ir.Range) (users []*ir.Operation) {
	seen := map[*ir.Operation]bool{}
	for v := range values.Values() {
		for user := range v.Users() {
			if !seen[user] {
				seen[user], users = true, append(users, user)
			}
		}
	}
	return users
}

func (p *Printer) usersComment(op *ir.Operation) {
	users := distinctUsers(op.ResultRange())
	switch n := op.NumResults(); {
	case n == 0 && op.NumOperands() > 0:
		p.Text(" // id: ")
		p.userID(op)
	case n == 0:
	case len(users) == 0:
		p.Text(" // unused")
	case n == 1 && len(users) == 1 && users[0].NumResults() <= 1:
		p.Text(" // user: ")
		p.users(op.Result(0))
	case n == 1:
		p.Text(" // users: ")
		p.users(op.Result(0))
	default:
		p.Text(" // users: ")
		for i := range n {
			p.Comma(i)
			p.char('(')
			p.users(op.Result(i))
			p.char(')')
		}
	}
}

func (p *Printer) argumentUsers(b *ir.Block) {
	for arg := range b.Arguments() {
		p.startLine()
		p.Text("// ")
		p.Value(arg)
		if p.Text(" is "); arg.HasUses() {
			p.Text("used by ")
		}
		p.users(arg)
		p.endLine()
	}
}

func (p *Printer) users(v *ir.Value) {
	if !v.HasUses() {
		p.Text("unused")
	}
	for i, user := range distinctUsers(ir.RangeOf(v)) {
		p.Comma(i)
		p.userID(user)
	}
}

func (p *Printer) userID(op *ir.Operation) {
	if op.NumResults() > 0 {
		p.Values(op.ResultRange())
		return
	}
	p.char('%')
	p.Int(int64(p.names.opIDs[op]))
}
