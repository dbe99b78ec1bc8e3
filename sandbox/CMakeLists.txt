pkg_check_modules(libnl REQUIRED IMPORTED_TARGET libnl-route-3.0)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)
find_library(XXHASH_LIBRARY xxhash REQUIRED)

add_library(mailcell_protocol STATIC
  protocol/broker.cc
  protocol/consultation.cc
  protocol/context.cc
  protocol/frame.cc
  protocol/job.cc
  protocol/link_policy.cc
  protocol/web_url.cc)
target_link_libraries(mailcell_protocol PUBLIC mailcell_base PRIVATE nlohmann_json::nlohmann_json)

add_subdirectory(model)

add_library(mailcell_jail_spec STATIC jail/spec.cc)
target_link_libraries(mailcell_jail_spec PUBLIC mailcell_base)

add_executable(mailcell-jail jail/main.cc jail/root.cc jail/syscall_filter.cc jail/tap.cc)
target_link_libraries(mailcell-jail PRIVATE mailcell_jail_spec PkgConfig::libnl PkgConfig::seccomp)

add_library(mailcell_sandbox STATIC
  broker.cc
  cell.cc
  cell_factory.cc
  cell_pool.cc
  channel.cc
  classifier_file.cc
  detonation.cc
  drafting.cc
  gateway.cc
  preview_png.cc
  rehearsal.cc
  samples.cc
  template_file.cc
  triage_worker.cc
  triager.cc
  image/builder.cc
  image/cpio.cc
  image/image.cc
  image/inputs.cc
  image/kernel_package.cc
  links/address_rule.cc
  links/proxy_request.cc
  links/resolver.cc
  vmm/firecracker.cc
  vmm/firecracker_api.cc
  vmm/host.cc
  vmm/kernel.cc
  vmm/machine.cc
  vmm/qemu.cc
  vmm/qmp.cc
  vmm/snapshot.cc
  vmm/vmm.cc
  vmm/vmm_memory.cc)
target_link_libraries(mailcell_sandbox
  PUBLIC mailcell_jail_spec mailcell_language_model mailcell_library mailcell_lookup mailcell_model
  PRIVATE Boost::headers PkgConfig::libdeflate Threads::Threads nlohmann_json::nlohmann_json ${XXHASH_LIBRARY})
mailcell_embed(mailcell_sandbox ShippedTemplates ${PROJECT_SOURCE_DIR}/configs/templates/*.txt)
add_dependencies(mailcell_sandbox mailcell-jail)
# It alone needs Beast, and GCC takes its private types for a header's if it is not the main file.
set_source_files_properties(gateway.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
