// Two things that Go needs and Wine 8 lacks. Every Go program loads this library as it starts.
#include <windows.h>

#include <ntsecapi.h>
#include <string.h>

#define NOT_IMPLEMENTED ((NTSTATUS)0xC0000002)
#define INVALID_INFO_CLASS ((NTSTATUS)0xC0000003)

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return RtlGenRandom(data, (ULONG)size); }

static NTSTATUS(WINAPI *wine_set_information)(HANDLE, void *, void *, ULONG, int);

// os.RemoveAll tries a newer way to delete, and takes the old one only if it is refused in an older Windows's words.
static NTSTATUS WINAPI set_information(HANDLE file, void *status, void *information, ULONG size, int class) {
  NTSTATUS result = wine_set_information(file, status, information, size, class);
  return result == NOT_IMPLEMENTED ? INVALID_INFO_CLASS : result;
}

// DllMain makes this process's ntdll export set_information. An export is a 32-bit offset, so this library is
// linked just above ntdll.
BOOL WINAPI DllMain(HINSTANCE self, DWORD reason, void *reserved) {
  if (reason != DLL_PROCESS_ATTACH) return TRUE;
  char *ntdll = (char *)GetModuleHandleA("ntdll.dll");
  ULONG_PTR offset = (char *)set_information - ntdll;
  if (offset > MAXDWORD) return FALSE;
  IMAGE_NT_HEADERS *headers = (void *)(ntdll + ((IMAGE_DOS_HEADER *)ntdll)->e_lfanew);
  IMAGE_EXPORT_DIRECTORY *exports = (void *)(ntdll + headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_EXPORT].VirtualAddress);
  DWORD *names = (void *)(ntdll + exports->AddressOfNames), *functions = (void *)(ntdll + exports->AddressOfFunctions);
  WORD *ordinals = (void *)(ntdll + exports->AddressOfNameOrdinals);
  for (DWORD i = 0, protection; i < exports->NumberOfNames; i++) {
    if (strcmp(ntdll + names[i], "NtSetInformationFile") != 0) continue;
    DWORD *entry = &functions[ordinals[i]];
    if (!VirtualProtect(entry, sizeof *entry, PAGE_READWRITE, &protection)) return FALSE;
    wine_set_information = (void *)(ntdll + *entry);
    *entry = (DWORD)offset;
  }
  return TRUE;
}
