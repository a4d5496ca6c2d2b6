const c = `break case char const continue default define double else enum extern float for if include int long return
  short signed sizeof static struct switch typedef union unsigned void while bool true false NULL EOF size_t int64_t
  uint64_t printf scanf fprintf snprintf fgets getchar putchar puts fflush stdin stdout stderr malloc calloc realloc
  free qsort exit strlen strcmp strcpy memset memcpy sqrt pow fabs`;

/** Words to complete, beyond what each grammar offers. Python's knows its own built-ins. */
export const vocabulary: Record<string, string> = {
  c,
  cpp: `${c} auto catch class constexpr delete namespace new nullptr operator private protected public template this
    throw try typename using virtual override std cin cout cerr endl getline string vector array pair tuple map set
    unordered_map unordered_set deque queue priority_queue stack begin end size empty push_back pop_back emplace_back
    insert erase find sort reverse lower_bound upper_bound min max swap accumulate to_string iostream algorithm`,
  java: `abstract boolean break byte case catch char class continue default double else enum extends final finally float
    for if implements import instanceof int interface long new null private protected public record return short static
    super switch this throw throws true false try var void while String StringBuilder System println printf Scanner
    nextInt nextLong nextLine hasNext BufferedReader InputStreamReader readLine Integer parseInt Long Double Math Arrays
    Collections List ArrayList Map HashMap TreeMap Set HashSet ArrayDeque PriorityQueue Override toString length`,
  javascript: `console log error require process stdin stdout readFileSync readline createInterface Array BigInt JSON Map
    Math Number Object Promise Set String parseInt parseFloat setTimeout length push slice split join map filter reduce
    sort includes indexOf forEach trim toString stringify`,
};
