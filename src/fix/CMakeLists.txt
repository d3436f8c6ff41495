fixpoint_add_part(fix choice.c render.c search.c stdin.c trial.c USES snippet report watch)
find_package(Threads REQUIRED)
target_link_libraries(fixpoint-fix PUBLIC Threads::Threads)

fixpoint_add_part(snippet snippet.c USES guard)
