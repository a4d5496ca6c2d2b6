import type { Example } from ".";

export const java: Example[] = [
  {
    name: "greeting",
    files: {
      "Main.java": `import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);

        // Press Run, then type your answer in the console.
        System.out.print("What is your name? ");
        String name = in.nextLine();
        System.out.println("Hello, " + name + "!");
    }
}
`,
    },
  },
  {
    name: "words",
    stdin: "the quick fox jumps over the lazy dog\nthe dog barks and the fox runs\n",
    files: {
      "Main.java": `import java.util.Map;
import java.util.Scanner;
import java.util.TreeMap;

public class Main {
    public static void main(String[] args) {
        // The text comes from the Input tab.
        Map<String, Integer> counts = new TreeMap<>();
        new Scanner(System.in).forEachRemaining(word -> counts.merge(word, 1, Integer::sum));

        counts.forEach((word, count) -> System.out.println(word + " " + count));
    }
}
`,
    },
  },
  {
    name: "files",
    files: {
      "Main.java": `public class Main {
    public static void main(String[] args) {
        System.out.println(new Point(0, 0).distanceTo(new Point(3, 4)));
    }
}
`,
      "Point.java": `public record Point(double x, double y) {
    double distanceTo(Point other) {
        return Math.hypot(x - other.x, y - other.y);
    }
}
`,
    },
  },
];
