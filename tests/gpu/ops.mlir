// RUN: gomlir-opt %s --allow-unregistered-dialect --verify-roundtrip | FileCheck %s
// RUN: gomlir-opt %s --allow-unregistered-dialect --mlir-print-op-generic | gomlir-opt --allow-unregistered-dialect | FileCheck %s
// RUN: gomlir-opt %s --allow-unregistered-dialect --emit-bytecode | gomlir-opt --allow-unregistered-dialect | FileCheck %s

!a = !gpu.mma_matrix<16x8xf16, "AOp">
!b = !gpu.mma_matrix<8x4xf16, "BOp">
!c = !gpu.mma_matrix<16x4xf32, "COp">
!shared = memref<4xf32, #gpu.address_space<workgroup>>
!own = memref<1xf32, #gpu.address_space<private>>
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @k(%x: f32 {my.a}, %m: memref<?xf32>) workgroup(%w: !shared {my.w}, %v: memref<2xi8, 3>) private(%p: !own) kernel
        attributes {known_block_size = array<i32: 8, 1, 1>, note} {
      gpu.barrier
      gpu.printf "none\n"
      gpu.printf "%f" {note}, %x : f32
      %0 = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
      gpu.return
    }
    gpu.func @pair(%x: f32) -> (f32 {my.r}, f32) private(%p: !own {my.p}) {
      gpu.return %x, %x : f32, f32
    }
    gpu.func @one(%x: f32) -> f32 attributes {sym_visibility = "private"} {
      gpu.return %x : f32
    }
  }
  gpu.module @picked <#gpu.select_object<1>> attributes {note} {
  }
  func.func @places() {
    %0 = gpu.thread_id x
    %1 = gpu.block_id y upper_bound 8
    %2 = gpu.global_id z {note}
    %3 = gpu.cluster_id x
    %4 = gpu.cluster_block_id y
    %5 = gpu.block_dim z
    %6 = gpu.grid_dim x
    %7 = gpu.cluster_dim y
    %8 = gpu.cluster_dim_blocks z
    %9 = gpu.lane_id upper_bound 32
    %10 = gpu.subgroup_id : index
    %11 = gpu.num_subgroups upper_bound 4 : index
    %12 = gpu.subgroup_size : index
    return
  }
  func.func @lanes(%x: f32, %n: i32, %v: vector<2xi32>, %lane: index) {
    %0 = gpu.all_reduce add %x uniform {} : (f32) -> f32
    %1 = gpu.all_reduce %x {
    ^bb0(%l: f32, %r: f32):
      gpu.yield %l : f32
    } {note} : (f32) -> f32
    %2 = gpu.subgroup_reduce maxnumf %x : (f32) -> f32
    %3 = gpu.subgroup_reduce xor %v uniform cluster(size = 4) : (vector<2xi32>) -> vector<2xi32>
    %4 = gpu.subgroup_reduce minsi %n cluster(size = 4, stride = 2) : (i32) -> i32
    %5:2 = gpu.shuffle idx %x, %n, %n : f32
    %6:2 = gpu.rotate %v, 3, 16 : vector<2xi32>
    %7 = gpu.subgroup_broadcast %x, first_active_lane : f32
    %8 = gpu.subgroup_broadcast %x, specific_lane %n : f32
    gpu.warp_execute_on_lane_0(%lane)[32] {
    } {note}
    %9 = gpu.warp_execute_on_lane_0(%lane)[4] args(%v : vector<2xi32>) -> (vector<2xi32>) {
    ^bb0(%all: vector<8xi32>):
      gpu.yield %all : vector<8xi32>
    }
    gpu.warp_execute_on_lane_0(%lane)[4] args(%x : f32) {
    ^bb0(%same: f32):
    }
    return
  }
  func.func @host(%n: index, %s: i32, %x: f32, %u: memref<*xf32>, %queue: i64) {
    gpu.set_default_device %s
    gpu.host_register %u : memref<*xf32>
    gpu.host_unregister %u : memref<*xf32>
    gpu.wait
    %t = gpu.wait async
    %m, %t1 = gpu.alloc async [%t] (%n) : memref<?xf32>
    %h = gpu.alloc host_shared () : memref<4xf32>
    %l = gpu.alloc ()[%n] : memref<4xf32, strided<[1], offset: ?>>
    %t2 = gpu.memcpy async [%t, %t1] %m, %h : memref<?xf32>, memref<4xf32>
    gpu.memset [%t2] %m, %x : memref<?xf32>, f32
    gpu.launch_func @kernels::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%x : f32, %m : memref<?xf32>)
    %t3 = gpu.launch_func async [%t] @kernels::@k clusters in (%s, %s, %s) blocks in (%s, %s, %s) threads in (%s, %s, %s) : i32
        dynamic_shared_memory_size %s args(%x : f32, %m : memref<?xf32>) {note}
    gpu.launch_func <%queue : i64> @kernels::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%x : f32, %m : memref<?xf32>)
    gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n) threads(%g, %i, %j) in (%k = %n, %o = %n, %p = %n) {
      gpu.printf "%d %d", %a, %p : index, index
      gpu.terminator
    }
    %t4 = gpu.launch async [%t] clusters(%c0, %c1, %c2) in (%c3 = %n, %c4 = %n, %c5 = %n)
        blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n) threads(%g, %i, %j) in (%k = %n, %o = %n, %p = %n)
        dynamic_shared_memory_size %s module(@mod) function(@fn) workgroup(%w: !shared) private(%q: !own) {
      gpu.printf "%d %d", %c0, %c5 : index, index
      gpu.terminator
    } {note}
    gpu.dealloc %m : memref<?xf32>
    gpu.wait [%t3, %t4]
    return
  }
  func.func @matrices(%m: memref<32x32xf16>, %out: memref<32x32xf32>, %i: index, %x: f32) {
    %a = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 32 : index} : memref<32x32xf16> -> !a
    %b = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 32 : index, transpose} : memref<32x32xf16> -> !b
    %c = gpu.subgroup_mma_constant_matrix %x : !c
    %d = gpu.subgroup_mma_compute %a, %b, %c {b_transpose} : !a, !b -> !c
    %e = gpu.subgroup_mma_elementwise maxf %c, %d : (!c, !c) -> !c
    %f = gpu.subgroup_mma_extract_thread_local %e[%i] : !c -> f32
    %g = gpu.subgroup_mma_insert_thread_local %f, %e[%i] : f32, !c -> !c
    gpu.subgroup_mma_store_matrix %g, %out[%i, %i] {leadDimension = 32 : index} : !c, memref<32x32xf32>
    return
  }
  func.func @sparse(%n: index, %i: memref<?xindex>, %v: memref<?xf64>, %t: !gpu.async.token) {
    %d, %t0 = gpu.create_dn_tensor async [%t] %v, %n, %n : index, index into memref<?xf64>
    %s = gpu.create_coo %n, %n, %n, %i, %i, %v : memref<?xindex>, memref<?xindex>, memref<?xf64>
    %0:2 = gpu.create_coo_aos async %n, %n, %n, %i, %v : memref<?xindex>, memref<?xf64>
    %1:2 = gpu.create_csr async %n, %n, %n, %i, %i, %v : memref<?xindex>, memref<?xindex>, memref<?xf64>
    %2 = gpu.create_csc %n, %n, %n, %i, %i, %v : memref<?xindex>, memref<?xindex>, memref<?xf64>
    %3 = gpu.create_bsr %n, %n, %n, %n, %n, %i, %i, %v : memref<?xindex>, memref<?xindex>, memref<?xf64>
    %4 = gpu.create_2to4_spmat {PRUNE_ONLY} %n, %n, %v : memref<?xf64>
    %5:2 = gpu.create_2to4_spmat async [%t] {PRUNE_AND_CHECK} %n, %n, %v : memref<?xf64>
    %6:3 = gpu.spmat_get_size %s
    gpu.set_csr_pointers %s, %i, %i, %v : memref<?xindex>, memref<?xindex>, memref<?xf64>
    %7:2 = gpu.spmv_buffer_size async %s{TRANSPOSE}, %d, %d into f64
    gpu.spmv %s, %d, %d, %v : memref<?xf64> into f64
    %8:3 = gpu.spmm_buffer_size async %s, %d{CONJUGATE_TRANSPOSE}, %d : index, index into f64
    %9 = gpu.spmm async [%t] %s, %d, %d, %v, %v : memref<?xf64>, memref<?xf64> into f64
    %10 = gpu.sddmm_buffer_size %d, %d, %s into f64
    gpu.sddmm %d{TRANSPOSE}, %d{TRANSPOSE}, %s, %v : memref<?xf64> into f64
    %g, %t1 = gpu.spgemm_create_descr async
    %11:2 = gpu.spgemm_work_estimation_or_compute async [%t1] {COMPUTE} %s, %s, %s, %g, %n, %v : f64 into memref<?xf64>
    gpu.spgemm_copy %s, %s{TRANSPOSE}, %s, %g : f64
    gpu.spgemm_destroy_descr %g
    gpu.destroy_sp_mat %s
    %12 = gpu.destroy_dn_tensor async %d
    return
  }
  func.func private @attributes() attributes {
    a = [#gpu.block<x>, #gpu.warpgroup<y>, #gpu.warp<z>, #gpu.thread<linear_dim_9>, #gpu.lane<linear_dim_0>, #gpu.mask<15>],
    b = [#gpu.memory_space<global>, #gpu<dim y>, #gpu<all_reduce_op mul>, #gpu<shuffle_mode up>, #gpu<mma_element_wise addf>],
    c = #gpu.loop_dim_map<processor = thread_x, map = (d0) -> (d0), bound = (d0) -> (d0 * 2)>,
    d = #gpu.kernel_table<[#gpu.kernel_metadata<"z", () -> ()>, #gpu.kernel_metadata<"a", (i32) -> (), arg_attrs = [{my.a}], metadata = {n = 1}>]>,
    e = [#gpu.kernel_table<>, #gpu.select_object, #gpu<broadcast specific_lane>]}
  gpu.module @targeted [#nvvm.target, #rocdl.target<chip = "gfx90a">] {
  }
  gpu.binary @plain [#gpu.object<#nvvm.target, "\00\FF">]
  gpu.binary @full <#gpu.select_object<#nvvm.target>> {note} [
    #gpu.object<#nvvm.target, properties = {O = 2 : i32}, assembly = "text">,
    #gpu.object<#rocdl.target, kernels = #gpu.kernel_table<[#gpu.kernel_metadata<"k", () -> ()>]>, bin = "b">]
}

// CHECK:      module attributes {gpu.container_module} {
// CHECK-NEXT:   gpu.module @kernels {
// CHECK-NEXT:     gpu.func @k(%arg0: f32 {my.a}, %arg1: memref<?xf32>) workgroup(%arg2 : memref<4xf32, #gpu.address_space<workgroup>> {my.w}, %arg3 : memref<2xi8, 3>) private(%arg4 : memref<1xf32, #gpu.address_space<private>>) kernel attributes {known_block_size = array<i32: 8, 1, 1>, note} {
// CHECK-NEXT:       gpu.barrier
// CHECK-NEXT:       gpu.printf "none\0A"
// CHECK-NEXT:       gpu.printf "%f" {note}, %arg0 : f32
// CHECK-NEXT:       %0 = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
// CHECK-NEXT:       gpu.return
// CHECK-NEXT:     }
// CHECK-NEXT:     gpu.func @pair(%arg0: f32) -> (f32 {my.r}, f32) private(%arg1 : memref<1xf32, #gpu.address_space<private>> {my.p}) {
// CHECK-NEXT:       gpu.return %arg0, %arg0 : f32, f32
// CHECK-NEXT:     }
// CHECK-NEXT:     gpu.func @one(%arg0: f32) -> f32 attributes {sym_visibility = "private"} {
// CHECK-NEXT:       gpu.return %arg0 : f32
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT:   gpu.module @picked<#gpu.select_object<1 : i64>> attributes {note} {
// CHECK-NEXT:   }
// CHECK-NEXT:   func.func @places() {
// CHECK-NEXT:     %thread_id_x = gpu.thread_id  x
// CHECK-NEXT:     %block_id_y = gpu.block_id  y upper_bound 8
// CHECK-NEXT:     %global_id_z = gpu.global_id  z {note}
// CHECK-NEXT:     %cluster_id_x = gpu.cluster_id  x
// CHECK-NEXT:     %cluster_block_id_y = gpu.cluster_block_id  y
// CHECK-NEXT:     %block_dim_z = gpu.block_dim  z
// CHECK-NEXT:     %grid_dim_x = gpu.grid_dim  x
// CHECK-NEXT:     %cluster_dim_y = gpu.cluster_dim  y
// CHECK-NEXT:     %cluster_dim_blocks_z = gpu.cluster_dim_blocks  z
// CHECK-NEXT:     %0 = gpu.lane_id upper_bound 32
// CHECK-NEXT:     %1 = gpu.subgroup_id : index
// CHECK-NEXT:     %2 = gpu.num_subgroups upper_bound 4 : index
// CHECK-NEXT:     %3 = gpu.subgroup_size : index
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT:   func.func @lanes(%arg0: f32, %arg1: i32, %arg2: vector<2xi32>, %arg3: index) {
// CHECK-NEXT:     %0 = gpu.all_reduce  add %arg0 uniform {
// CHECK-NEXT:     } : (f32) -> f32
// CHECK-NEXT:     %1 = gpu.all_reduce  %arg0 {
// CHECK-NEXT:     ^bb0(%arg4: f32, %arg5: f32):
// CHECK-NEXT:       gpu.yield %arg4 : f32
// CHECK-NEXT:     } {note} : (f32) -> f32
// CHECK-NEXT:     %2 = gpu.subgroup_reduce  maxnumf %arg0 : (f32) -> f32
// CHECK-NEXT:     %3 = gpu.subgroup_reduce  xor %arg2 uniform cluster(size = 4) : (vector<2xi32>) -> vector<2xi32>
// CHECK-NEXT:     %4 = gpu.subgroup_reduce  minsi %arg1 cluster(size = 4, stride = 2) : (i32) -> i32
// CHECK-NEXT:     %shuffleResult, %valid = gpu.shuffle  idx %arg0, %arg1, %arg1 : f32
// CHECK-NEXT:     %rotateResult, %valid_0 = gpu.rotate %arg2, 3, 16 : vector<2xi32>
// CHECK-NEXT:     %5 = gpu.subgroup_broadcast %arg0,  first_active_lane : f32
// CHECK-NEXT:     %6 = gpu.subgroup_broadcast %arg0,  specific_lane %arg1 : f32
// CHECK-NEXT:     gpu.warp_execute_on_lane_0(%arg3)[32] {
// CHECK-NEXT:     } {note}
// CHECK-NEXT:     %7 = gpu.warp_execute_on_lane_0(%arg3)[4] args(%arg2 : vector<2xi32>) -> (vector<2xi32>) {
// CHECK-NEXT:     ^bb0(%arg4: vector<8xi32>):
// CHECK-NEXT:       gpu.yield %arg4 : vector<8xi32>
// CHECK-NEXT:     }
// CHECK-NEXT:     gpu.warp_execute_on_lane_0(%arg3)[4] args(%arg0 : f32) {
// CHECK-NEXT:     ^bb0(%arg4: f32):
// CHECK-NEXT:     }
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT:   func.func @host(%arg0: index, %arg1: i32, %arg2: f32, %arg3: memref<*xf32>, %arg4: i64) {
// CHECK-NEXT:     gpu.set_default_device %arg1
// CHECK-NEXT:     gpu.host_register %arg3 : memref<*xf32>
// CHECK-NEXT:     gpu.host_unregister %arg3 : memref<*xf32>
// CHECK-NEXT:     gpu.wait 
// CHECK-NEXT:     %0 = gpu.wait async
// CHECK-NEXT:     %memref, %asyncToken = gpu.alloc async [%0] (%arg0) : memref<?xf32>
// CHECK-NEXT:     %memref_0 = gpu.alloc  host_shared () : memref<4xf32>
// CHECK-NEXT:     %memref_1 = gpu.alloc  ()[%arg0] : memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:     %1 = gpu.memcpy async [%0, %asyncToken] %memref, %memref_0 : memref<?xf32>, memref<4xf32>
// CHECK-NEXT:     gpu.memset [%1] %memref, %arg2 : memref<?xf32>, f32
// CHECK-NEXT:     gpu.launch_func  @kernels::@k blocks in (%arg0, %arg0, %arg0) threads in (%arg0, %arg0, %arg0)  args(%arg2 : f32, %memref : memref<?xf32>)
// CHECK-NEXT:     %2 = gpu.launch_func async [%0] @kernels::@k clusters in (%arg1, %arg1, %arg1) blocks in (%arg1, %arg1, %arg1) threads in (%arg1, %arg1, %arg1) : i32 dynamic_shared_memory_size %arg1 args(%arg2 : f32, %memref : memref<?xf32>) {note}
// CHECK-NEXT:     gpu.launch_func <%arg4 : i64> @kernels::@k blocks in (%arg0, %arg0, %arg0) threads in (%arg0, %arg0, %arg0)  args(%arg2 : f32, %memref : memref<?xf32>)
// CHECK-NEXT:     gpu.launch blocks(%arg5, %arg6, %arg7) in (%arg11 = %arg0, %arg12 = %arg0, %arg13 = %arg0) threads(%arg8, %arg9, %arg10) in (%arg14 = %arg0, %arg15 = %arg0, %arg16 = %arg0) {
// CHECK-NEXT:       gpu.printf "%d %d", %arg5, %arg16 : index, index
// CHECK-NEXT:       gpu.terminator
// CHECK-NEXT:     }
// CHECK-NEXT:     %3 = gpu.launch async [%0] clusters(%arg17, %arg18, %arg19) in (%arg20 = %arg0, %arg21 = %arg0, %arg22 = %arg0) blocks(%arg5, %arg6, %arg7) in (%arg11 = %arg0, %arg12 = %arg0, %arg13 = %arg0) threads(%arg8, %arg9, %arg10) in (%arg14 = %arg0, %arg15 = %arg0, %arg16 = %arg0) dynamic_shared_memory_size %arg1 module(@mod) function(@fn) workgroup(%arg23 : memref<4xf32, #gpu.address_space<workgroup>>) private(%arg24 : memref<1xf32, #gpu.address_space<private>>) {
// CHECK-NEXT:       gpu.printf "%d %d", %arg17, %arg22 : index, index
// CHECK-NEXT:       gpu.terminator
// CHECK-NEXT:     } {note}
// CHECK-NEXT:     gpu.dealloc  %memref : memref<?xf32>
// CHECK-NEXT:     gpu.wait [%2, %3]
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT:   func.func @matrices(%arg0: memref<32x32xf16>, %arg1: memref<32x32xf32>, %arg2: index, %arg3: f32) {
// CHECK-NEXT:     %0 = gpu.subgroup_mma_load_matrix %arg0[%arg2, %arg2] {leadDimension = 32 : index} : memref<32x32xf16> -> !gpu.mma_matrix<16x8xf16, "AOp">
// CHECK-NEXT:     %1 = gpu.subgroup_mma_load_matrix %arg0[%arg2, %arg2] {leadDimension = 32 : index, transpose} : memref<32x32xf16> -> !gpu.mma_matrix<8x4xf16, "BOp">
// CHECK-NEXT:     %2 = gpu.subgroup_mma_constant_matrix %arg3 : !gpu.mma_matrix<16x4xf32, "COp">
// CHECK-NEXT:     %3 = gpu.subgroup_mma_compute %0, %1, %2 {b_transpose} : !gpu.mma_matrix<16x8xf16, "AOp">, !gpu.mma_matrix<8x4xf16, "BOp"> -> !gpu.mma_matrix<16x4xf32, "COp">
// CHECK-NEXT:     %4 = gpu.subgroup_mma_elementwise  maxf %2, %3 : (!gpu.mma_matrix<16x4xf32, "COp">, !gpu.mma_matrix<16x4xf32, "COp">) -> !gpu.mma_matrix<16x4xf32, "COp">
// CHECK-NEXT:     %5 = gpu.subgroup_mma_extract_thread_local %4[%arg2] : !gpu.mma_matrix<16x4xf32, "COp"> -> f32
// CHECK-NEXT:     %6 = gpu.subgroup_mma_insert_thread_local %5, %4[%arg2] : f32, !gpu.mma_matrix<16x4xf32, "COp"> -> !gpu.mma_matrix<16x4xf32, "COp">
// CHECK-NEXT:     gpu.subgroup_mma_store_matrix %6, %arg1[%arg2, %arg2] {leadDimension = 32 : index} : !gpu.mma_matrix<16x4xf32, "COp">, memref<32x32xf32>
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT:   func.func @sparse(%arg0: index, %arg1: memref<?xindex>, %arg2: memref<?xf64>, %arg3: !gpu.async.token) {
// CHECK-NEXT:     %dnTensor, %asyncToken = gpu.create_dn_tensor async [%arg3] %arg2, %arg0, %arg0 : index, index into memref<?xf64>
// CHECK-NEXT:     %spmat = gpu.create_coo  %arg0, %arg0, %arg0, %arg1, %arg1, %arg2 : memref<?xindex>, memref<?xindex>, memref<?xf64>
// CHECK-NEXT:     %spmat_0, %asyncToken_1 = gpu.create_coo_aos async %arg0, %arg0, %arg0, %arg1, %arg2 : memref<?xindex>, memref<?xf64>
// CHECK-NEXT:     %spmat_2, %asyncToken_3 = gpu.create_csr async %arg0, %arg0, %arg0, %arg1, %arg1, %arg2 : memref<?xindex>, memref<?xindex>, memref<?xf64>
// CHECK-NEXT:     %spmat_4 = gpu.create_csc  %arg0, %arg0, %arg0, %arg1, %arg1, %arg2 : memref<?xindex>, memref<?xindex>, memref<?xf64>
// CHECK-NEXT:     %spmat_5 = gpu.create_bsr  %arg0, %arg0, %arg0, %arg0, %arg0, %arg1, %arg1, %arg2 : memref<?xindex>, memref<?xindex>, memref<?xf64>
// CHECK-NEXT:     %spMat = gpu.create_2to4_spmat { PRUNE_ONLY} %arg0, %arg0, %arg2 : memref<?xf64>
// CHECK-NEXT:     %spMat_6, %asyncToken_7 = gpu.create_2to4_spmat async [%arg3]{ PRUNE_AND_CHECK} %arg0, %arg0, %arg2 : memref<?xf64>
// CHECK-NEXT:     %rows, %cols, %nnz = gpu.spmat_get_size  %spmat
// CHECK-NEXT:     gpu.set_csr_pointers  %spmat, %arg1, %arg1, %arg2 : memref<?xindex>, memref<?xindex>, memref<?xf64>
// CHECK-NEXT:     %bufferSz, %asyncToken_8 = gpu.spmv_buffer_size async %spmat{ TRANSPOSE}, %dnTensor, %dnTensor into f64
// CHECK-NEXT:     gpu.spmv  %spmat, %dnTensor, %dnTensor, %arg2 : memref<?xf64> into f64
// CHECK-NEXT:     %bufferSzs:2, %asyncToken_9 = gpu.spmm_buffer_size async %spmat, %dnTensor{ CONJUGATE_TRANSPOSE}, %dnTensor : index, index into f64
// CHECK-NEXT:     %0 = gpu.spmm async [%arg3] %spmat, %dnTensor, %dnTensor, %arg2, %arg2 : memref<?xf64>, memref<?xf64> into f64
// CHECK-NEXT:     %bufferSz_10 = gpu.sddmm_buffer_size  %dnTensor, %dnTensor, %spmat into f64
// CHECK-NEXT:     gpu.sddmm  %dnTensor{ TRANSPOSE}, %dnTensor{ TRANSPOSE}, %spmat, %arg2 : memref<?xf64> into f64
// CHECK-NEXT:     %desc, %asyncToken_11 = gpu.spgemm_create_descr async
// CHECK-NEXT:     %bufferSzNew, %asyncToken_12 = gpu.spgemm_work_estimation_or_compute async [%asyncToken_11]{ COMPUTE} %spmat, %spmat, %spmat, %desc, %arg0, %arg2 : f64 into memref<?xf64>
// CHECK-NEXT:     gpu.spgemm_copy  %spmat, %spmat{ TRANSPOSE}, %spmat, %desc : f64
// CHECK-NEXT:     gpu.spgemm_destroy_descr  %desc
// CHECK-NEXT:     gpu.destroy_sp_mat  %spmat
// CHECK-NEXT:     %1 = gpu.destroy_dn_tensor async %dnTensor
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT:   func.func private @attributes() attributes {a = [#gpu.block<x>, #gpu.warpgroup<y>, #gpu.warp<z>, #gpu.thread<linear_dim_9>, #gpu.lane<linear_dim_0>, #gpu.mask<15>], b = [#gpu.memory_space<global>, #gpu<dim y>, #gpu<all_reduce_op mul>, #gpu<shuffle_mode up>, #gpu<mma_element_wise addf>], c = #gpu.loop_dim_map<processor = thread_x, map = (d0) -> (d0), bound = (d0) -> (d0 * 2)>, d = #gpu.kernel_table<[#gpu.kernel_metadata<"a", (i32) -> (), arg_attrs = [{my.a}], metadata = {n = 1 : i64}>, #gpu.kernel_metadata<"z", () -> ()>]>, e = [#gpu.kernel_table<>, #gpu.select_object, #gpu<broadcast specific_lane>]}
// CHECK-NEXT:   gpu.module @targeted [#nvvm.target, #rocdl.target<chip = "gfx90a">] {
// CHECK-NEXT:   }
// CHECK-NEXT:   gpu.binary @plain  [#gpu.object<#nvvm.target, "\00\FF">]
// CHECK-NEXT:   gpu.binary @full <#gpu.select_object<#nvvm.target>> {note} [#gpu.object<#nvvm.target, properties = {O = 2 : i32}, assembly = "text">, #gpu.object<#rocdl.target, kernels = <[#gpu.kernel_metadata<"k", () -> ()>]>, bin = "b">]
// CHECK-NEXT: }
