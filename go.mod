module github.com/go-mlir/mlir

go 1.26

require (
	github.com/google/flatbuffers v25.12.19+incompatible
	github.com/google/go-cmp v0.7.0
	github.com/stretchr/testify v1.12.1
)

require go.yaml.in/yaml/v3 v3.0.5 // indirect

tool github.com/go-mlir/mlir/cmd/gomlir-gen
