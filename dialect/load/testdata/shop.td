// A dialect for tests, with just enough of the classes that MLIR's own files declare.
// shop.json is its dump by llvm-tblgen --dump-json, without the keys "!locs" and "!fields".
def ins; def outs;
class CPred<string c> { string predExpr = c; }
class TypeConstraint<string p, string s, string b = ""> {
  CPred predicate = CPred<p>; string summary = s; string builderCall = b; string cppType = "";
}
class Variadic<TypeConstraint t> : TypeConstraint<"", ""> { TypeConstraint baseType = t; }
class Attr<string storage, string p, string s> {
  string storageType = storage; CPred predicate = CPred<p>; string summary = s; string defaultValue = "";
}
class DefaultValuedAttr<Attr a, string d> : Attr<"", "", ""> { Attr baseAttr = a; let defaultValue = d; }
class Effect<string e> { string effect = "::mlir::MemoryEffects::" # e; }
class Trait;
class MemoryEffects<list<Effect> e> : Trait { list<Effect> effects = e; }
class AllTypesMatch<list<string> v> : Trait { list<string> values = v; }
def Audited : Trait;

class Dialect<string n> { string name = n; }
def Shop : Dialect<"shop">;
class AttrOrTypeDef<string m, dag p, string f> {
  string mnemonic = m; dag parameters = p; string assemblyFormat = f; bit hasCustomAssemblyFormat = 0;
}
class Param<string t, string d> { string cppType = t; string defaultValue = d; }
class TypeDef<string c, string m, dag p, string f>
    : AttrOrTypeDef<m, p, f>, TypeConstraint<"::llvm::isa<::shop::" # c # ">($_self)", "a " # m> {
  let cppType = "::shop::" # c;
}
class Case<string n, int v> { string symbol = n; string str = !tolower(n); int value = v; }
class EnumInfo<list<Case> c> { list<Case> enumerants = c; string className = NAME; string cppNamespace = "::shop"; }
class EnumAttr<string m, EnumInfo e>
    : AttrOrTypeDef<m, (ins), "`<` $value `>`">, Attr<"::shop::" # NAME, "::llvm::isa<::shop::" # NAME # ">($_self)", m> {
  EnumInfo enum = e; string cppType = "::shop::" # NAME;
}
class Op<string n, dag a, dag r, string f, list<Trait> t = []> {
  string opName = n; dag arguments = a; dag results = r; string assemblyFormat = f; list<Trait> traits = t;
  string cppNamespace = "::shop";
}

def I32 : TypeConstraint<"$_self.isSignlessInteger(32)", "i32", "$_builder.getIntegerType(32)">;
def Index : TypeConstraint<"::llvm::isa<::mlir::IndexType>($_self)", "index", "$_builder.getIndexType()">;
def Row : TypeConstraint<
  "::llvm::isa<::mlir::VectorType>($_self) && ::llvm::cast<::mlir::ShapedType>($_self).getRank() == 1 && (isFresh($_self))",
  "a row">;
def Count : Attr<"::mlir::IntegerAttr",
  "::llvm::isa<::mlir::IntegerAttr>($_self) && ::llvm::cast<::mlir::IntegerAttr>($_self).getInt() >= 1", "a count"> {
  TypeConstraint valueType = I32;
}
def Sizes : Attr<"::mlir::DenseI64ArrayAttr", "::llvm::isa<::mlir::DenseI64ArrayAttr>($_self)", "sizes">;
def Flags : Attr<"::mlir::DenseBoolArrayAttr", "::llvm::isa<::mlir::DenseBoolArrayAttr>($_self)", "flags">;
def Pay : EnumInfo<[Case<"Cash", 0>, Case<"Card", 1>]>;

def PayAttr : EnumAttr<"pay", Pay> { Dialect dialect = Shop; }
def Cart : TypeDef<"CartType", "cart", (ins "::mlir::Type":$item, Param<"unsigned", "4">:$wheels),
  "`<` $item (`,` $wheels^)? `>`"> { Dialect dialect = Shop; }
def Coupon : TypeDef<"CouponType", "coupon", (ins "int":$n), ""> { Dialect dialect = Shop; let hasCustomAssemblyFormat = 1; }

class ShopOp<string n, dag a, dag r, string f, list<Trait> t = []> : Op<n, a, r, f, t> { Dialect opDialect = Shop; }
def Shop_TotalOp : ShopOp<"total", (ins Cart:$cart, DefaultValuedAttr<Count, "1">:$times), (outs I32:$sum),
  "$cart (`times` $times^)? attr-dict `:` type($cart)", [MemoryEffects<[]>]>;
def Shop_PayOp : ShopOp<"pay", (ins I32:$sum, DefaultValuedAttr<PayAttr, "Pay::Cash">:$by), (outs),
  "$sum (`by` $by^)? attr-dict", [MemoryEffects<[Effect<"Write">]>, Audited]>;
def Shop_StackOp : ShopOp<"stack", (ins Row:$row, Variadic<Index>:$at, Sizes:$sizes, Flags:$scalable), (outs Row:$out),
  "$row custom<DynamicIndexList>($at, $sizes, $scalable) attr-dict `:` type($row)", [AllTypesMatch<["row", "out"]>]>;
def Shop_WrapOp : ShopOp<"wrap", (ins Count:$layers), (outs), "custom<Ribbon>($layers) attr-dict">;
