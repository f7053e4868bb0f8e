import { ExternalLink } from 'lucide-react';
import { Button } from '../parts/Button';
import { open } from '../results/deeds';

/** Opens the site's front page in the user's own browser. A row's own address could send its change again. */
export function SiteButton({ site }: { site: string }) {
  return (
    <Button small icon={ExternalLink} onClick={() => open({ type: 'link', url: site })}>
      Open {new URL(site).host}
    </Button>
  );
}
