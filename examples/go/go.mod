// The proto's go_package is chessarbiter/v1, so this name puts the generated code in ./v1.
module chessarbiter

go 1.19

require (
	google.golang.org/grpc v1.64.1
	google.golang.org/protobuf v1.34.2
)
