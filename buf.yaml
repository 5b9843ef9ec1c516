version: v2
modules:
  - path: proto
lint:
  use:
    - STANDARD
    - COMMENT_ENUM
    - COMMENT_FIELD
    - COMMENT_MESSAGE
    - COMMENT_ONEOF
    - COMMENT_RPC
    - COMMENT_SERVICE
  except:
    # Programs name `Color` by game.proto and `PlayerAction` by play.proto.
    - IMPORT_NO_PUBLIC
breaking:
  use:
    - WIRE_JSON
    - FIELD_NO_DELETE
    - PACKAGE_MESSAGE_NO_DELETE
    - RPC_NO_DELETE
