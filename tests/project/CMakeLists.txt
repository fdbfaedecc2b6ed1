# test_package.py builds the client outside the tree. This target only tells clang-tidy its flags.
add_library(rootward_client OBJECT EXCLUDE_FROM_ALL client/client.c client/broken_lapack.c)
target_link_libraries(rootward_client PRIVATE rootward)
