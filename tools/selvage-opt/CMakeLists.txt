selvage_executable(selvage-opt selvage-opt.cpp LINK SelvagePipelines)
