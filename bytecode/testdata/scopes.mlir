// Distinct attributes that several entries share, all of which are stored as text.
#domain = #llvm.alias_scope_domain<id = distinct[0]<>>
#a = #llvm.alias_scope<id = distinct[1]<>, domain = #domain, description = "distinct[9]<>">
#b = #llvm.alias_scope<id = distinct[2]<distinct[3]<1>>, domain = #domain>
#c = #llvm.alias_scope<id = distinct[3]<1>, domain = #domain>
module attributes {my.scopes = [#a, #b, #c, #domain], my.type = !llvm.target<"t", tensor<1xi8, #a>>} {
}
