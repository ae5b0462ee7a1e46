cmake_minimum_required(VERSION 3.20)
project(order_service LANGUAGES CXX)

find_package(vigil REQUIRED)
vigil_add_monitor(orders SPEC orders.vigil)

add_executable(service main.cpp state_file.cpp)
target_link_libraries(service PRIVATE orders)
