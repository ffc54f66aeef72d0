export interface MarkdownNode {
  type: string;
  lang?: string | null;
  value?: string;
  children?: MarkdownNode[];
}

/** Turns code blocks marked `hopscope` into `<hop-scope>` elements, each with these attributes. */
export default function remarkHopscope(attributes?: Record<string, string>): (tree: MarkdownNode) => void;
