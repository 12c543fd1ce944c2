// RUN: gomlir-opt %s --emit-llvm --emit-llvm-lines | FileCheck %s

// CHECK: define void @plain() !dbg ![[PLAIN:[0-9]+]]
// CHECK: ret void, !dbg ![[RET:[0-9]+]]
llvm.func @plain() {
  llvm.return loc("other.go":12:3)
} loc("main.go":10:1)

#file = #llvm.di_file<"a.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false, emissionKind = Full>
#own = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "own", file = #file, subprogramFlags = Definition, type = #llvm.di_subroutine_type<>>
#self = #llvm.di_composite_type<recId = distinct[2]<>, isRecSelf = true>
#next = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #self, sizeInBits = 64>
#list = #llvm.di_composite_type<recId = distinct[2]<>, tag = DW_TAG_structure_type, name = "list", elements = #next>
#x = #llvm.di_local_variable<scope = #own, name = "x", type = #list>
#loop = #llvm.loop_annotation<unroll = <count = 4 : i32>, mustProgress = true>

// CHECK: #dbg_declare(ptr %arg0, !{{[0-9]+}}, !DIExpression(6), !{{[0-9]+}})
// CHECK: br label %bb1, !llvm.loop ![[LOOP:[0-9]+]]
llvm.func @own(%p: !llvm.ptr) {
  llvm.intr.dbg.declare #x #llvm.di_expression<[DW_OP_deref]> = %p : !llvm.ptr loc("a.c":2:5)
  llvm.br ^again
^again:
  llvm.br ^again {loop_annotation = #loop}
} loc(fused<#own>["a.c":1:1])

// CHECK: ![[PLAIN]] = distinct !DISubprogram(name: "plain", file: !0, line: 10,
// CHECK: ![[OTHER:[0-9]+]] = !DIFile(filename: "other.go"
// CHECK: ![[SCOPE:[0-9]+]] = !DILexicalBlockFile(scope: ![[PLAIN]], file: ![[OTHER]],
// CHECK: ![[RET]] = !DILocation(line: 12, column: 3, scope: ![[SCOPE]])
// CHECK: ![[LIST:[0-9]+]] = distinct !DICompositeType(tag: 19, name: "list"
// CHECK: !DIDerivedType(tag: 15, baseType: ![[LIST]], size: 64)
// CHECK: ![[LOOP]] = distinct !{![[LOOP]],
// CHECK: !{!"llvm.loop.unroll.count", i32 4}
// CHECK: !{!"llvm.loop.mustprogress"}
