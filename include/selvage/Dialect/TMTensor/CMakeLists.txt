selvage_tablegen(SelvageTMTensorIncGen TMTensorOps.td
  TMTensorDialect.h.inc -gen-dialect-decls
  TMTensorDialect.cpp.inc -gen-dialect-defs
  TMTensorOps.h.inc -gen-op-decls
  TMTensorOps.cpp.inc -gen-op-defs)
