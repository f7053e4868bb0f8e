import { UserRoundCheck } from 'lucide-react';
import { Button } from '../parts/Button';

/** Above the live view while the user signs in. */
export function SignInBanner({ busy, finish }: { busy: boolean; finish: () => void }) {
  return (
    <div className="live-banner" data-tone="warning">
      <UserRoundCheck size={16} aria-hidden />
      <div className="live-banner-words">
        <strong>Sign in, until you see your account</strong>
        <p className="soft">Tick “Remember me” if the site offers it. Without a mouse, F6 leads here from the page.</p>
      </div>
      <Button small primary busy={busy} onClick={finish}>
        Save the sign-in
      </Button>
    </div>
  );
}
