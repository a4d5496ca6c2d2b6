import java.io.*;
import java.math.*;
import java.util.*;
import java.util.stream.*;

/** Uses what solutions commonly use, so that those classes are in the archive that every JVM starts from. */
public class Training {
    public static void main(String[] args) throws IOException {
        Scanner scanner = new Scanner(new ByteArrayInputStream("1 2 3.5 word\nline\n".getBytes()));
        List<Long> numbers = new ArrayList<>(List.of((long) scanner.nextInt(), scanner.nextLong()));
        String text = scanner.nextDouble() + scanner.next() + scanner.nextLine() + scanner.hasNextInt();
        new Scanner(System.in).hasNext();

        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        new StreamTokenizer(reader).nextToken();
        new StringTokenizer(text + reader.readLine()).nextToken();

        Map<String, Integer> counts = new TreeMap<>(new LinkedHashMap<>(new HashMap<>(Map.of("a", 1))));
        for (String word : text.trim().split("\\s+")) counts.merge(word, 1, Integer::sum);
        PriorityQueue<Long> queue = new PriorityQueue<>(Comparator.comparingLong((Long n) -> -n).reversed());
        queue.addAll(new ArrayDeque<>(new LinkedList<>(new TreeSet<>(new HashSet<>(numbers)))));
        Collections.sort(numbers, (a, b) -> Long.compare(b, a));
        int[] values = Arrays.stream("3 1 2".split(" ")).mapToInt(Integer::parseInt).filter(n -> n > 0).toArray();
        Arrays.sort(values);

        PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
        out.println(IntStream.of(values).boxed().map(String::valueOf).collect(Collectors.joining(" ")));
        out.println(new StringBuilder().append(counts).append(queue).append(new Random().nextInt()));
        out.println(new BigDecimal(new BigInteger("12").pow(40)).divide(BigDecimal.TEN, 2, RoundingMode.HALF_UP));
        out.flush();
        System.out.printf("%d %s %.2f%n", values[0], Arrays.toString(values), Math.sqrt(2));
    }
}
