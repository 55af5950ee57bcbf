selvage_library(SelvageMutate Mutate.cpp Mutations.cpp Subject.cpp LINK SelvageFuzz)
