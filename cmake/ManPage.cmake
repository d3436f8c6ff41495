# usage: cmake -DPROGRAM=FILE [-DEMULATOR=FILE] -DVERSION=V -DOUTPUT=FILE -P ManPage.cmake
# Fills mlir-fixpoint.1.in from the program's own --help, so that the man page
# cannot go stale.
cmake_minimum_required(VERSION 3.20)

# Sets `out` to the help of a command, or of the program, as text for troff.
function(read_help out)
  execute_process(COMMAND ${EMULATOR} "${PROGRAM}" ${ARGN} --help OUTPUT_VARIABLE text
                  COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\\" "\\e" text "${text}")
  string(REPLACE "-" "\\-" text "${text}")
  string(REPLACE "'" "\\(aq" text "${text}")
  string(REPLACE "\n." "\n\\&." text "${text}")
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

read_help(overview)
string(REGEX MATCHALL "\n  [a-z]+  " names "${overview}")
foreach(name ${names})
  string(STRIP "${name}" name)
  read_help(help ${name})
  if(NOT help MATCHES "^usage: ([^\n]*)\n\n(.*)\n\noptions:(.*)\n\nexamples?:\n(.*)\n$")
    message(FATAL_ERROR "'${name} --help' has a layout that ManPage.cmake does not know")
  endif()
  set(usage "${CMAKE_MATCH_1}")
  set(about "${CMAKE_MATCH_2}")
  set(options "${CMAKE_MATCH_3}")
  set(example "${CMAKE_MATCH_4}")
  string(REPLACE "\n\n" "\n.PP\n" about "${about}")
  # An option's name ends at the first double space, or with its line.
  string(REGEX REPLACE "\n  ([^ \n]+( [^ \n]+)*) *" "\n.TP\n.B \\1\n" options "${options}")
  string(REGEX REPLACE "\n[ \n]+" "\n" options "${options}")
  string(APPEND synopsis ".B ${usage}\n.br\n")
  string(APPEND commands ".SS ${name}\n.B ${usage}\n.PP\n${about}${options}\n"
                         ".PP\nExample:\n.PP\n.EX\n${example}\n.EE\n")
endforeach()
string(STRIP "${synopsis}" synopsis)
string(STRIP "${commands}" commands)

configure_file("${CMAKE_CURRENT_LIST_DIR}/mlir-fixpoint.1.in" "${OUTPUT}" @ONLY)
file(TOUCH "${OUTPUT}")
